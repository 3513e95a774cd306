#pragma once

#include <functional>
#include <stop_token>

namespace mazemark::python {

/// Does the work on another thread, while this one lets go of the GIL and watches for Ctrl-C.
///
/// On Ctrl-C this throws at once, and a search that is under way runs to its end unseen. So the
/// work must own all that it uses. It is destroyed with the GIL held. `meanwhile` is called now
/// and then, with the GIL.
void interruptibly(std::function<void(const std::stop_token&)> work,
                   const std::function<void()>& meanwhile = {});

/// From within such work, this has the thread that waits do the errand, with the GIL. If the errand
/// throws, that thread ends the work with that exception. From elsewhere, it is a plain call.
void on_waiting_thread(const std::function<void()>& errand);

}  // namespace mazemark::python
