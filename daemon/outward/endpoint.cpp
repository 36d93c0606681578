#include "daemon/outward/endpoint.hpp"

#include <cctype>

namespace gloam::daemon {

std::string without_mentions_and_links(std::string_view text) {
  std::string plain;
  for (std::size_t place = 0; place < text.size(); ++place) {
    const char next = place + 1 < text.size() ? text[place + 1] : ' ';
    plain += text[place];
    if (text[place] == '@' || (text[place] == ':' && next == '/') ||
        (text[place] == '.' && std::isalpha(static_cast<unsigned char>(next)) != 0)) {
      plain += word_breaker;
    }
  }
  return plain;
}

}  // namespace gloam::daemon
