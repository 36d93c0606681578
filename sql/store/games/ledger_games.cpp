#include "sql/store/games/ledger_games.hpp"

#include <algorithm>

#include "game/protocol/ledger/entry_text.hpp"
#include "game/protocol/ledger/game_entries.hpp"
#include "sql/store/games/withholding.hpp"
#include "sql/store/ledger/ledger.hpp"

namespace gloam::sql {
namespace {

void append_game_entry(Connection& database, const protocol::LedgerEntry& start,
                       const std::string& kind, protocol::Fields fields) {
  for (const char* name : {"game", "player", "tournament"}) {
    if (start.fields.has(name)) {
      fields.set(name, start.fields.text(name));
    }
  }
  append_entry(database, kind, fields);
}

}  // namespace

void enter_result(Connection& database, std::int64_t game_id, const protocol::Fields& result,
                  const protocol::Log& log) {
  const Ledger entries = game_entries(database, game_id);
  if (!entries.empty()) {
    const protocol::LedgerEntry& start = entries.front();
    append_game_entry(
        database, start, "result",
        protocol::result_entry_fields(game_id, start.fields.text("player"), result, log));
  }
}

void enter_voids(Connection& database, std::int64_t game_id, const protocol::Log& events) {
  const Ledger entries = game_entries(database, game_id);
  for (const protocol::Event& event : events) {
    const std::string key_index = std::to_string(event.value);
    const auto is_this_void = [&](const protocol::LedgerEntry& entry) {
      return entry.kind == "void" && entry.fields.text("event") == key_index;
    };
    if (event.kind == protocol::EventKind::voided && !entries.empty() &&
        std::ranges::none_of(entries, is_this_void)) {
      append_game_entry(database, entries.front(), "void", {{"event", key_index}});
    }
  }
}

void enter_unranking(Connection& database, std::int64_t game_id) {
  if (const Ledger entries = game_entries(database, game_id); !entries.empty()) {
    append_game_entry(database, entries.front(), "unrank", {});
  }
}

std::string verdict_in(const Ledger& entries) {
  const auto latest =
      std::find_if(entries.rbegin(), entries.rend(),
                   [](const protocol::LedgerEntry& entry) { return entry.kind == "verdict"; });
  return latest == entries.rend() ? "verified" : latest->fields.text("verdict");
}

void enter_verdict(Connection& database, std::int64_t game_id, const std::string& verdict,
                   const std::string& reason) {
  constexpr std::size_t longest_reason = 200;
  const Ledger entries = game_entries(database, game_id);
  if (entries.empty()) {
    return;
  }
  // Only an audit needs to know that a game is merely reported.
  const std::string entered =
      verdict == "reported" && !entries.front().fields.has("tournament") ? "verified" : verdict;
  if (entered != verdict_in(entries)) {
    // An objection can quote a killer or a place, and the ledger is public at once.
    const std::string told = !reason.empty() && withholding_of(database, game_id)
                                 ? "its replay does not bear it out"
                                 : reason;
    append_game_entry(
        database, entries.front(), "verdict",
        {{"verdict", entered}, {"reason", protocol::entry_line(told, longest_reason)}});
  }
}

std::string receipt_of_game(Connection& database, std::int64_t game_id) {
  const Ledger entries = game_entries(database, game_id);
  const auto result = std::ranges::find(entries, "result", &protocol::LedgerEntry::kind);
  return result == entries.end() ? "" : protocol::receipt_for(*result);
}

}  // namespace gloam::sql
