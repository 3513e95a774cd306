// The one function that the page calls.
#include "requests.hpp"

namespace mazemark::playground {
namespace {

std::vector<Numbers> lent;

/// Each remedy is a field of the page.
std::string message_of(const Error& error) {
  return error.message([](const Remedy& remedy) {
    return fmt::format("“{}{}{}”", remedy.setting, remedy.value.empty() ? "" : ": ", remedy.value);
  });
}

Json answer(const std::string& name, const char* request) {
  static const std::map<std::string, Json (*)(const Json&)> handlers{
      {"list", list_choices},           {"spell", spell_choices},  {"generate", generate_maze},
      {"rebuild", rebuild_maze},        {"read", read_maze},       {"write", write_maze},
      {"search", search_maze},          {"plan", plan_experiment}, {"begin", begin_experiment},
      {"continue", continue_experiment}};
  try {
    return handlers.at(name)(Json::parse(request));
  } catch (const Error& error) {
    return {{"error", message_of(error)}, {"hasRemedies", !error.remedies().empty()}};
  } catch (const std::bad_alloc&) {
    return {{"error", "the browser has too little memory for this"}};
  } catch (const std::exception& error) {
    return {{"error", excerpt(error.what(), 200)}};
  }
}

}  // namespace

Json lend(Numbers numbers) {
  const Numbers& kept = lent.emplace_back(std::move(numbers));
  return {{"lentAt", reinterpret_cast<std::uintptr_t>(kept.data())}, {"count", kept.size()}};
}

Numbers borrow(const Json& place) {
  const auto* const first =
      reinterpret_cast<const double*>(place.at("lentAt").get<std::uintptr_t>());
  return {first, first + place.at("count").get<std::size_t>()};
}

/// The answer lasts until the next call.
extern "C" const char* ask(const char* name, const char* request) {
  static std::string text;
  lent.clear();
  text = answer(name, request).dump(-1, ' ', false, Json::error_handler_t::replace);
  return text.c_str();
}

}  // namespace mazemark::playground
