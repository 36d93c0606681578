#include "daemon/lobby/pages/tournaments/sheets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/running/wording.hpp"

namespace gloam::daemon {
namespace {

void add_prose(Sheet& sheet, const std::string& text, int columns) {
  for (const std::string& line : wrapped(text, columns)) {
    sheet.rows.push_back({.text = line});
  }
}

std::string number_if_ranked(std::int64_t rank, std::int64_t number) {
  return rank == 0 ? "-" : std::to_string(number);
}

Sheet players_sheet(const Standings& standings, const std::string& reader) {
  constexpr const char* columns = "{:>4}  {:<22.22} {:>13} {:>5} {:>4}  {:<24.24}";
  if (standings.players.empty()) {
    return {.name = "Standings", .rows = {{.text = "Nobody has joined yet."}}};
  }
  Sheet sheet{.name = "Standings",
              .heading = fmt::format(columns, "Rank", "Player", standings.unit, "Games", "Wins",
                                     standings.clans.empty() ? "" : "Clan")};
  for (const Placing& placing : standings.players) {
    const bool is_own = placing.player == reader;
    const std::string remark = placing.disqualification.empty()
                                   ? placing.clan
                                   : "disqualified: " + placing.disqualification;
    sheet.rows.push_back({.text = fmt::format(columns, number_if_ranked(placing.rank, placing.rank),
                                              placing.player + (is_own ? " (you)" : ""),
                                              number_if_ranked(placing.rank, placing.value),
                                              placing.games, placing.wins, printable(remark)),
                          .subject = placing.player,
                          .is_own = is_own,
                          .games = placing.counted_games});
  }
  return sheet;
}

Sheet clans_sheet(const Standings& standings, const std::string& reader) {
  constexpr const char* columns = "{:>4}  {:<22.22} {:>13}  {:<35.35}";
  if (standings.clans.empty()) {
    return {.name = "Clans", .rows = {{.text = "Nobody has founded a clan yet."}}};
  }
  Sheet sheet{.name = "Clans",
              .heading = fmt::format(columns, "Rank", "Clan", standings.clan_unit, "Members")};
  for (const ClanPlacing& clan : standings.clans) {
    sheet.rows.push_back(
        {.text =
             fmt::format(columns, number_if_ranked(clan.rank, clan.rank), printable(clan.clan),
                         number_if_ranked(clan.rank, clan.value),
                         fmt::format("{}: {}", clan.members.size(), joined(clan.members, ", "))),
         .subject = clan.clan,
         .is_own = std::ranges::count(clan.members, reader) > 0});
  }
  return sheet;
}

Sheet trophies_sheet(const Tournament& tournament, const Standings& standings,
                     const std::string& reader, int columns) {
  const std::string wait = why_trophies_wait(tournament);
  Sheet sheet{.name = "Trophies", .heading = wait.empty() ? "Trophies and their holders" : wait};
  for (const Trophy& trophy : tournament.rules.trophies) {
    add_prose(sheet, fmt::format("{}: {}", trophy.name, describe_trophy(trophy)), columns);
    const std::size_t before = sheet.rows.size();
    for (const TrophyHolder& holder : standings.trophies) {
      if (holder.trophy == trophy.name) {
        sheet.rows.push_back(
            {.text = fmt::format("    {}, in game {}", holder.player, holder.game_id),
             .is_own = holder.player == reader,
             .games = {holder.game_id}});
      }
    }
    if (sheet.rows.size() == before && wait.empty()) {
      sheet.rows.push_back({.text = "    nobody"});
    }
  }
  return sheet;
}

Sheet rules_sheet(const Tournament& tournament, int columns) {
  Sheet sheet{.name = "Rules"};
  if (!tournament.rules.description.empty()) {
    add_prose(sheet, tournament.rules.description, columns);
    sheet.rows.emplace_back();
  }
  for (const std::string& sentence : describe_rules(tournament.rules)) {
    add_prose(sheet, sentence, columns);
  }
  if (!tournament.row.secret_commitment.empty()) {
    sheet.rows.emplace_back();
    add_prose(sheet, "The commitment to the seed's secret: " + tournament.row.secret_commitment,
              columns);
  }
  return sheet;
}

}  // namespace

std::vector<Sheet> sheets_of(const Tournament& tournament, const Standings& standings,
                             const std::string& reader, int columns) {
  std::vector<Sheet> sheets{players_sheet(standings, reader)};
  if (tournament.rules.clans) {
    sheets.push_back(clans_sheet(standings, reader));
  }
  if (!tournament.rules.trophies.empty()) {
    sheets.push_back(trophies_sheet(tournament, standings, reader, columns));
  }
  sheets.push_back(rules_sheet(tournament, columns));
  return sheets;
}

}  // namespace gloam::daemon
