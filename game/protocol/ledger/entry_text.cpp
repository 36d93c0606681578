#include "game/protocol/ledger/entry_text.hpp"

#include <algorithm>

namespace gloam::protocol {
namespace {

bool is_unprintable_byte(char byte) { return byte < ' ' || byte > '~'; }

}  // namespace

bool is_entry_text(std::string_view text) {
  return std::ranges::none_of(text,
                              [](char byte) { return byte != '\n' && is_unprintable_byte(byte); });
}

std::string entry_line(std::string_view text, std::size_t most_bytes) {
  std::string line(text.substr(0, most_bytes));
  std::ranges::replace_if(line, is_unprintable_byte, '?');
  return line;
}

}  // namespace gloam::protocol
