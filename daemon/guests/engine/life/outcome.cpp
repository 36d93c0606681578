#include "daemon/guests/engine/life/outcome.hpp"

#include <fmt/format.h>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/guests/engine/life/score_lists.hpp"
#include "daemon/guests/engine/life/sitting.hpp"
#include "daemon/guests/results/result_line.hpp"

namespace gloam::guest_engine {

namespace {

/// A character outside ASCII takes one column, so that maps keep their shape.
std::string plain_dump(std::string_view dump) {
  std::string plain;
  for (const char byte : dump) {
    if (plain.size() < protocol::most_dump_bytes && (byte & 0xc0) != 0x80 && byte != '\r') {
      plain += byte == '\t' ? ' ' : byte == '\n' || (byte >= ' ' && byte <= '~') ? byte : '?';
    }
  }
  return plain;
}

std::string line_added(const EntryPaths& paths, const Files& before, const Files& after,
                       GameTimes times) {
  if (paths.entry().results.empty()) {
    const std::string fields =
        result_in_scores(paths, before).empty() ? result_in_scores(paths, after) : "";
    return fields.empty() ? ""
                          : fmt::format("{}\tname={}\tstarttime={}\tendtime={}", fields,
                                        paths.player(), times.start.count(), times.end.count());
  }
  const std::string path = paths.whole(paths.entry().results);
  const std::string_view log = contents_of(after, path);
  const std::string_view added = log.substr(std::min(contents_of(before, path).size(), log.size()));
  return std::string(added.substr(0, added.find('\n')));
}

}  // namespace

std::optional<protocol::Ending> ending_between(const EntryPaths& paths, const Files& before,
                                               const Files& after, GameTimes times) {
  const daemon::GuestEntry& entry = paths.entry();
  const std::string added = line_added(paths, before, after, times);
  if (added.empty()) {
    return std::nullopt;
  }
  try {
    const daemon::ResultLine line(log_format_of(entry), added);
    const sql::GuestResult& result = line.result();
    protocol::Ending ending{.result = {{"outcome", result.is_win                     ? "won"
                                                   : result.fate.starts_with("quit") ? "quit"
                                                                                     : "died"},
                                       {"cause", result.fate},
                                       {"character", result.character},
                                       {"place", result.place},
                                       {"version", result.version}}};
    ending.result.set("line", protocol::to_hex(line.text().size() <= 4096 ? line.text() : ""));
    ending.result.set("score", result.score);
    ending.result.set("turns", result.turns);
    auto values = line.values();
    ending.result.set("depth", protocol::parse_integer(
                                   values[entry.results_format == "crawl" ? "absdepth" : "maxlvl"])
                                   .value_or(0));
    if (!result.is_scored) {
      ending.result.set("reported", "the game did not score it, as in wizard or explore mode");
    }
    if (!entry.dump.empty()) {
      ending.dump = plain_dump(contents_of(
          after, paths.whole(daemon::filled_in(
                     daemon::filled_in(entry.dump, player_values(entry, paths.player())),
                     line.values()))));
    }
    return ending;
  } catch (const daemon::Refusal& refusal) {
    throw GuestFault(std::string("the game wrote a result that cannot be read: ") + refusal.what());
  }
}

}  // namespace gloam::guest_engine
