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

/// A record is a row of texts of fixed widths. Angband 3 has two bytes for the sex, which Angband 4
/// lacks.
protocol::Ending ending_in_scores(std::string_view record) {
  constexpr std::size_t cause_bytes = 32;
  const auto text = [&](std::size_t start, std::size_t length) {
    const std::string_view field = record.substr(start, length);
    return daemon::printable(daemon::trimmed(field.substr(0, field.find('\0'))));
  };
  const auto number = [&](std::size_t start, std::size_t length) {
    return protocol::parse_integer(text(start, length)).value_or(0);
  };
  const std::size_t cause_start = record.size() - cause_bytes;
  const std::string cause = text(cause_start, cause_bytes);
  const bool is_win = cause == "Ripe Old Age";
  protocol::Ending ending{
      .result = {{"outcome", is_win ? "won" : "died"},
                 {"cause", is_win ? "retired as a winner" : "killed by " + cause},
                 {"version", text(0, 8)}}};
  ending.result.set("score", number(8, 10));
  ending.result.set("turns", number(28, 10));
  ending.result.set("depth", number(cause_start - 4, 4));
  return ending;
}

}  // namespace

std::optional<protocol::Ending> ending_between(const daemon::GuestEntry& entry,
                                               const std::string& player, const Files& before,
                                               const Files& after) {
  if (entry.results.empty()) {
    // A game ends at its first score, so the file has exactly one, unless the log brought others.
    const std::string path = entry.scores.empty() ? "" : path_for(entry, player, entry.scores);
    const std::string_view scores = contents_or_nothing(after, path);
    const bool is_first =
        contents_or_nothing(before, path).empty() && (scores.size() == 126 || scores.size() == 128);
    return is_first ? std::optional(ending_in_scores(scores)) : std::nullopt;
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
