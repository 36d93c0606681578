#include "daemon/terminal/link.hpp"

#include "daemon/base/system/text.hpp"

namespace gloam::daemon {

std::string safe_terminal_name(std::string_view term) {
  constexpr std::size_t most_bytes = 64;
  std::string name = lower_case(term.substr(0, most_bytes + 1));
  const bool is_plain =
      name.size() <= most_bytes && !name.starts_with('.') &&
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._+-") == std::string::npos;
  return is_plain ? name : "";
}

bool wants_unicode(std::string_view lc_all, std::string_view lc_ctype, std::string_view lang) {
  const std::string name = lower_case(!lc_all.empty()     ? lc_all
                                      : !lc_ctype.empty() ? lc_ctype
                                                          : lang);
  return name.find("utf-8") != std::string::npos || name.find("utf8") != std::string::npos;
}

}  // namespace gloam::daemon
