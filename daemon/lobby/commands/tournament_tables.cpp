#include "daemon/lobby/commands/tournament_tables.hpp"

#include <fmt/core.h>

#include "daemon/base/system/text.hpp"

namespace gloam::daemon {
namespace {

std::string rank_or_dash(std::int64_t rank) { return rank == 0 ? "-" : std::to_string(rank); }

std::string as_paragraph(const std::string& text) {
  return text.empty() ? "" : joined(wrapped(text, 78), "\n") + '\n';
}

}  // namespace

std::string tournament_table(const std::vector<Tournament>& tournaments) {
  if (tournaments.empty()) {
    return "There are no tournaments.\n";
  }
  constexpr const char* columns = "{:<20} {:<8} {:<20} {:<20} {:>8}\n";
  std::string text = fmt::format(columns, "Name", "Phase", "Start", "End", "Entrants");
  for (const auto& [row, rules] : tournaments) {
    text += fmt::format(columns, row.name, row.phase, moment_text(rules.start),
                        moment_text(rules.end), row.entrants);
  }
  return text;
}

std::string standings_table(const Standings& standings) {
  if (standings.players.empty()) {
    return "Nobody has joined.\n";
  }
  constexpr const char* columns = "{:>4}  {:<20} {:>13} {:>5} {:>4}  {}";
  std::vector<std::string> lines{fmt::format(columns, "Rank", "Player", standings.unit, "Games",
                                             "Wins", standings.clans.empty() ? "" : "Clan")};
  for (const Placing& placing : standings.players) {
    lines.push_back(fmt::format(
        columns, rank_or_dash(placing.rank), placing.player,
        placing.rank == 0 ? "-" : std::to_string(placing.value), placing.games, placing.wins,
        placing.disqualification.empty() ? placing.clan
                                         : "disqualified: " + placing.disqualification));
  }
  if (!standings.clans.empty()) {
    lines.insert(lines.end(),
                 {"", fmt::format("Rank  {:<20} {:>13}  Members", "Clan", standings.clan_unit)});
  }
  for (const ClanPlacing& clan : standings.clans) {
    lines.push_back(fmt::format("{:>4}  {:<20} {:>13}  {}", rank_or_dash(clan.rank), clan.clan,
                                clan.value, joined(clan.members, ", ")));
  }
  if (!standings.trophies.empty()) {
    lines.insert(lines.end(), {"", "Trophies"});
  }
  for (const TrophyHolder& holder : standings.trophies) {
    lines.push_back(
        fmt::format("  {}: {}, in game {}", holder.trophy, holder.player, holder.game_id));
  }
  std::string text;
  for (const std::string& line : lines) {
    text += printable(line.substr(0, line.find_last_not_of(' ') + 1));
    text += '\n';
  }
  return text;
}

std::string tournament_details_text(const Tournament& tournament, const Standings& standings) {
  const auto& [row, rules] = tournament;
  std::string text =
      fmt::format("{} ({}, {}), run by {}\n{}\n", rules.title.empty() ? row.name : rules.title,
                  row.name, row.phase, row.organiser, as_paragraph(rules.description));
  for (const std::string& sentence : describe_rules(rules)) {
    text += as_paragraph(sentence);
  }
  for (const Trophy& trophy : rules.trophies) {
    text += as_paragraph(
        fmt::format("The trophy {} goes to {}.", trophy.name, describe_trophy(trophy)));
  }
  if (rules.shares_seed) {
    text += "The commitment to its secret is\n" + row.secret_commitment + ".\n";
  }
  if (!row.revealed_secret.empty()) {
    text += "The secret is\n" + row.revealed_secret + ".\n";
  }
  if (tournament.was_cut_short()) {
    text += "It was stopped early, at " + moment_text(row.stopped_at) + ".\n";
  }
  return text + '\n' + standings_table(standings);
}

}  // namespace gloam::daemon
