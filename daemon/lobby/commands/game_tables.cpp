#include "daemon/lobby/commands/game_tables.hpp"

#include <fmt/core.h>

#include "daemon/base/system/durations.hpp"
#include "daemon/base/system/text.hpp"
#include "sql/store/guests/guest_sittings.hpp"

namespace gloam::daemon {
namespace {

constexpr std::size_t table_columns = 78;

/// A private game's facts are given only to its player, so any other reader gets none.
bool is_hidden_from_reader(const sql::GameSummary& game) {
  return game.is_private() && game.facts.empty();
}

std::string fitted(const std::string& line) {
  std::string text = printable(line.substr(0, table_columns));
  return text.erase(text.find_last_not_of(' ') + 1);
}

std::string fate_or_place(const sql::GameSummary& game) {
  const char* const fact = game.has_ended() ? "cause" : "place";
  if (game.is_withheld && !game.facts.has(fact)) {
    return game.has_ended() ? game.facts.text("outcome") + " (withheld)" : "(withheld)";
  }
  return game.facts.text(fact);
}

}  // namespace

GameTable tabulate(Listing listing, const sql::GameList& games, const std::string& by) {
  std::size_t name_width = 6;
  const std::size_t depth_width = by == "time" ? 8 : by == "streak" ? 6 : 5;
  std::size_t id_width = 4;
  std::size_t mode_width = 7;
  for (const sql::GameSummary& game : games) {
    name_width = std::max(name_width, game.players("+").size());
    mode_width = std::max(mode_width, game.members.empty() ? 0 : game.mode.size() + 1);
    id_width = std::max(id_width, std::to_string(game.id).size());
  }
  const auto line = [&](const std::string& rank, const std::vector<std::string>& cells) {
    return fitted((listing == Listing::scores ? fmt::format("{:>3} ", rank) : "") +
                  fmt::format("{:>{}} {:<{}} {:<{}} {:>6} {:>{}} {:>6} {:<8} {}", cells[0],
                              id_width, cells[1], name_width, cells[2], mode_width, cells[3],
                              cells[4], depth_width, cells[5], cells[6], cells[7]));
  };
  GameTable table{.heading =
                      line("#", {"Game", "Player", "Mode", "Score",
                                 by == "time"     ? "Time"
                                 : by == "streak" ? "Streak"
                                                  : "Depth",
                                 "Turns", "State", listing == Listing::live ? "Place" : "Fate"})};
  for (const sql::GameSummary& game : games) {
    // The server knows only those of a guest game's numbers that it can read from its screen.
    const bool is_guest = game.live_id().is_sitting();
    const auto number = [&](const char* name) {
      return is_guest || (game.facts.has("guest") && !game.facts.has(name)) ||
                     is_hidden_from_reader(game)
                 ? "-"
                 : std::to_string(game.facts.number(name));
    };
    table.rows.push_back(line(std::to_string(table.rows.size() + 1),
                              {is_guest ? "-" : std::to_string(game.id), game.players("+"),
                               game.mode + (game.ranked || is_guest ? "" : "*"), number("score"),
                               by == "time" ? hours_clock(std::chrono::seconds(game.play_seconds))
                                            : number(by == "streak" ? "streak" : "depth"),
                               number("turns"), state_text(game),
                               (game.was_restored ? "(restored) " : "") + fate_or_place(game)}));
  }
  return table;
}

std::string empty_table_text(Listing listing) {
  return listing == Listing::scores ? "No scores yet."
         : listing == Listing::live ? "Nobody is playing."
                                    : "No games yet.";
}

std::string state_text(const sql::GameSummary& game) {
  return game.has_ended() ? game.verdict : is_hidden_from_reader(game) ? "private" : game.state;
}

}  // namespace gloam::daemon
