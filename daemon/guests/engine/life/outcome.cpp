#include "daemon/guests/engine/life/outcome.hpp"

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/guests/engine/life/sitting.hpp"
#include "daemon/guests/results/result_line.hpp"

namespace gloam::guest_engine {

namespace {

std::string_view contents_or_nothing(const Files& files, const std::string& path) {
  const auto found = files.find(path);
  return found == files.end() ? std::string_view() : found->second;
}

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

}  // namespace

std::optional<protocol::Ending> ending_between(const daemon::GuestEntry& entry,
                                               const std::string& player, const Files& before,
                                               const Files& after) {
  if (entry.results.empty()) {
    return std::nullopt;
  }
  const std::string path = path_for(entry, player, entry.results);
  const std::string_view log = contents_or_nothing(after, path);
  const std::string_view added =
      log.substr(std::min(contents_or_nothing(before, path).size(), log.size()));
  if (added.empty()) {
    return std::nullopt;
  }
  try {
    const daemon::ResultLine line(entry.results_format, added.substr(0, added.find('\n')));
    const sql::GuestResult& result = line.result();
    protocol::Ending ending{.result = {{"outcome", result.is_win ? "won" : "died"},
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
      ending.result.set("unranked", "it was played in wizard or explore mode");
    }
    if (!entry.dump.empty()) {
      ending.dump = plain_dump(contents_or_nothing(
          after,
          path_for(entry, player,
                   daemon::filled_in(daemon::filled_in(entry.dump, player_values(entry, player)),
                                     line.values()))));
    }
    return ending;
  } catch (const daemon::Refusal& refusal) {
    throw GuestFault(std::string("the game wrote a result that cannot be read: ") + refusal.what());
  }
}

}  // namespace gloam::guest_engine
