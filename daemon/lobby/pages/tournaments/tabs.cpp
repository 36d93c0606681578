#include "daemon/lobby/pages/tournaments/tabs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/running/wording.hpp"

namespace gloam::daemon {
namespace {

void add_prose(TournamentTab& tab, const std::string& text, int columns) {
  for (const std::string& line : wrapped(text, columns)) {
    tab.rows.push_back({.text = line});
  }
}

std::string number_if_ranked(std::int64_t rank, std::int64_t number) {
  return rank == 0 ? "-" : std::to_string(number);
}

TournamentTab players_tab(const Standings& standings, const std::string& reader) {
  constexpr const char* columns = "{:>4}  {:<22.22} {:>13} {:>5} {:>4}  {:<24.24}";
  if (standings.players.empty()) {
    return {.name = "Standings", .rows = {{.text = "Nobody has joined yet."}}};
  }
  TournamentTab tab{.name = "Standings",
                    .heading = fmt::format(columns, "Rank", "Player", standings.unit, "Games",
                                           "Wins", standings.clans.empty() ? "" : "Clan")};
  for (const Placing& placing : standings.players) {
    const bool is_own = placing.player == reader;
    const std::string remark = placing.disqualification.empty()
                                   ? placing.clan
                                   : "disqualified: " + placing.disqualification;
    tab.rows.push_back({.text = fmt::format(columns, number_if_ranked(placing.rank, placing.rank),
                                            placing.player + (is_own ? " (you)" : ""),
                                            number_if_ranked(placing.rank, placing.value),
                                            placing.games, placing.wins, printable(remark)),
                        .subject = placing.player,
                        .is_own = is_own,
                        .games = placing.counted_games});
  }
  return tab;
}

TournamentTab clans_tab(const Standings& standings, const std::string& reader) {
  constexpr const char* columns = "{:>4}  {:<22.22} {:>13}  {:<35.35}";
  if (standings.clans.empty()) {
    return {.name = "Clans", .rows = {{.text = "Nobody has founded a clan yet."}}};
  }
  TournamentTab tab{
      .name = "Clans",
      .heading = fmt::format(columns, "Rank", "Clan", standings.clan_unit, "Members")};
  for (const ClanPlacing& clan : standings.clans) {
    tab.rows.push_back({.text = fmt::format(
                            columns, number_if_ranked(clan.rank, clan.rank), printable(clan.clan),
                            number_if_ranked(clan.rank, clan.value),
                            fmt::format("{}: {}", clan.members.size(), joined(clan.members, ", "))),
                        .subject = clan.clan,
                        .is_own = std::ranges::count(clan.members, reader) > 0});
  }
  return tab;
}

TournamentTab trophies_tab(const Tournament& tournament, const Standings& standings,
                           const std::string& reader, int columns) {
  const std::string wait = why_trophies_wait(tournament);
  TournamentTab tab{.name = "Trophies",
                    .heading = wait.empty() ? "Trophies and their holders" : wait};
  for (const Trophy& trophy : tournament.rules.trophies) {
    add_prose(tab, fmt::format("{}: {}", trophy.name, describe_trophy(trophy)), columns);
    const std::size_t before = tab.rows.size();
    for (const TrophyHolder& holder : standings.trophies) {
      if (holder.trophy == trophy.name) {
        tab.rows.push_back(
            {.text = fmt::format("    {}, in game {}", holder.player, holder.game_id),
             .is_own = holder.player == reader,
             .games = {holder.game_id}});
      }
    }
    if (tab.rows.size() == before && wait.empty()) {
      tab.rows.push_back({.text = "    nobody"});
    }
  }
  return tab;
}

TournamentTab rules_tab(const Tournament& tournament, int columns) {
  TournamentTab tab{.name = "Rules"};
  if (!tournament.rules.description.empty()) {
    add_prose(tab, tournament.rules.description, columns);
    tab.rows.emplace_back();
  }
  for (const std::string& sentence : describe_rules(tournament.rules)) {
    add_prose(tab, sentence, columns);
  }
  if (!tournament.row.secret_commitment.empty()) {
    tab.rows.emplace_back();
    add_prose(tab, "The commitment to the seed's secret: " + tournament.row.secret_commitment,
              columns);
  }
  return tab;
}

}  // namespace

std::vector<TournamentTab> tournament_tabs(const Tournament& tournament, const Standings& standings,
                                           const std::string& reader, int columns) {
  std::vector<TournamentTab> tabs{players_tab(standings, reader)};
  if (tournament.rules.clans) {
    tabs.push_back(clans_tab(standings, reader));
  }
  if (!tournament.rules.trophies.empty()) {
    tabs.push_back(trophies_tab(tournament, standings, reader, columns));
  }
  tabs.push_back(rules_tab(tournament, columns));
  return tabs;
}

}  // namespace gloam::daemon
