#include "daemon/tournaments/audit/checks/standings_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "daemon/base/system/text.hpp"

namespace gloam::daemon {
namespace {

std::string line_in_words(const Placing& placing) {
  return fmt::format("{} {} with {} (games {}, wins {}{}{}, counting [{}])", placing.player,
                     placing.rank == 0 ? "unranked" : fmt::format("at rank {}", placing.rank),
                     placing.value, placing.games, placing.wins,
                     placing.clan.empty() ? "" : ", clan " + placing.clan,
                     placing.disqualification.empty() ? "" : ", disqualified",
                     fmt::join(placing.counted_games, " "));
}

std::string line_in_words(const ClanPlacing& clan) {
  return fmt::format("the clan {} at rank {} with {} ({})", clan.clan, clan.rank, clan.value,
                     joined(clan.members, ", "));
}

std::string line_in_words(const TrophyHolder& holder) {
  return fmt::format("the trophy {} for {} in game {}", in_quotes(holder.trophy), holder.player,
                     holder.game_id);
}

template <typename Line>
std::optional<Fault> first_differing_line(const std::vector<Line>& published,
                                          const std::vector<Line>& found) {
  const auto [theirs, ours] = std::ranges::mismatch(published, found);
  const bool has_theirs = theirs != published.end();
  const bool has_ours = ours != found.end();
  if (!has_theirs && !has_ours) {
    return std::nullopt;
  }
  Fault fault{.what = fmt::format("it has {}, where the games give {}",
                                  has_theirs ? line_in_words(*theirs) : "no more",
                                  has_ours ? line_in_words(*ours) : "no more")};
  if constexpr (requires { theirs->player; }) {
    fault.player = has_theirs ? theirs->player : ours->player;
  }
  return fault;
}

Fault first_difference(std::string_view json, const Standings& found) {
  try {
    const Standings published = standings_from_json(json);
    for (const auto& fault : {first_differing_line(published.players, found.players),
                              first_differing_line(published.clans, found.clans),
                              first_differing_line(published.trophies, found.trophies)}) {
      if (fault) {
        return *fault;
      }
    }
    return {.what =
                "its places and trophies are right, but it is not the text that the games give"};
  } catch (const protocol::FormatError& error) {
    return {.what = std::string("it cannot be read: ") + error.what()};
  }
}

}  // namespace

void check_standings(const Bundle& bundle, const TournamentState& state,
                     std::int64_t standings_entry, AuditReport& report) {
  if (state.standings_hash().empty()) {
    report.add({.check = "standings",
                .file = "ledger.jsonl",
                .what = "the tournament does not end with final standings"});
  } else if (protocol::to_hex(protocol::digest(bundle.standings)) != state.standings_hash()) {
    report.add({.check = "standings",
                .entry = standings_entry,
                .file = "standings.json",
                .what = "it is not the file whose hash the ledger has"});
  }
  if (report.standings && standings_json(*report.standings) != bundle.standings) {
    Fault fault = first_difference(bundle.standings, *report.standings);
    fault.check = "standings";
    fault.file = "standings.json";
    report.add(std::move(fault));
  }
}

}  // namespace gloam::daemon
