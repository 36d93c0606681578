#include "game/protocol/ledger/restore_entry.hpp"

#include <sstream>

namespace gloam::protocol {

std::string restored_games_text(std::span<const std::int64_t> ids) {
  std::string text;
  for (const std::int64_t id : ids) {
    text += text.empty() ? "" : " ";
    text += std::to_string(id);
  }
  return text;
}

std::vector<std::int64_t> restored_games(const LedgerEntry& entry) {
  std::vector<std::int64_t> ids;
  std::istringstream words(entry.fields.text("games"));
  for (std::string word; words >> word;) {
    if (const auto id = parse_integer(word)) {
      ids.push_back(*id);
    }
  }
  return ids;
}

}  // namespace gloam::protocol
