#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace mazemark {

/// A setting that would mend an error. Each front end spells it in its own way.
struct Remedy {
  std::string setting;
  std::string value{};

  friend bool operator==(const Remedy&, const Remedy&) = default;
};

/// `what()` is the cause alone, so it reads rightly in any front end.
class Error : public std::runtime_error {
 public:
  /// The cause, then any advice with its remedies as `spell` writes them.
  [[nodiscard]] std::string message(std::string (*spell)(const Remedy&)) const;

  [[nodiscard]] const std::string& advice() const { return advice_; }
  [[nodiscard]] const std::vector<Remedy>& remedies() const { return remedies_; }

 protected:
  using std::runtime_error::runtime_error;

  /// It has a `{}` for each remedy.
  std::string advice_;
  std::vector<Remedy> remedies_;
};

template <class Blame>
class ErrorOf : public Error {
 public:
  template <class... Args>
  explicit ErrorOf(fmt::format_string<Args...> cause, Args&&... args)
      : Error(fmt::format(cause, std::forward<Args>(args)...)) {}

  /// This error with advice, as in `advising("give {}", {{"force"}})`.
  [[nodiscard]] ErrorOf advising(const std::string& advice,
                                 const std::vector<Remedy>& remedies) const {
    ErrorOf error = *this;
    error.advice_ = advice;
    error.remedies_ = remedies;
    return error;
  }

  /// This error with the file or line that it is in.
  [[nodiscard]] ErrorOf in(std::string_view place) const {
    return ErrorOf("{}: {}", place, what()).advising(advice_, remedies_);
  }
};

/// The request or an input file is bad.
using InputError = ErrorOf<struct BadInput>;
/// The request was sound, but the work failed.
using WorkError = ErrorOf<struct FailedWork>;

/// The caller asked, through its stop token, for the work to end.
struct Stopped : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "the work was stopped"; }
};

}  // namespace mazemark
