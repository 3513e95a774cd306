#include "mazemark/errors.hpp"

#include <fmt/args.h>

namespace mazemark {

std::string Error::message(std::string (*spell)(const Remedy&)) const {
  if (advice_.empty()) return what();
  fmt::dynamic_format_arg_store<fmt::format_context> spellings;
  for (const Remedy& remedy : remedies_) spellings.push_back(spell(remedy));
  return fmt::format("{}; {}", what(), fmt::vformat(advice_, spellings));
}

}  // namespace mazemark
