#include "daemon/guests/engine/life/outcome.hpp"

#include <fmt/format.h>

#include <cstdlib>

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

/// Pairs each field of a result with its name in the game's own line.
std::vector<std::pair<std::string, std::string>> fields_from_line(const daemon::GuestEntry& entry) {
  if (entry.results.empty()) {
    return {};
  }
  if (entry.results_format == "crawl") {
    return {{"role", "cls"},    {"race", "race"},   {"god", "god"},   {"level", "xl"},
            {"runes", "urune"}, {"kills", "kills"}, {"gold", "gold"}, {"killer", "killer"}};
  }
  // A character is known by how it began.
  return {{"role", "role"}, {"race", "race"}, {"gender", "gender0"}, {"align", "align0"}};
}

std::string names_of_bits(const std::vector<std::string>& names, const std::string& mask) {
  const std::uint64_t bits = std::strtoull(mask.c_str(), nullptr, 0);
  std::vector<std::string> set;
  for (std::size_t bit = 0; bit < std::min<std::size_t>(names.size(), 64); ++bit) {
    if ((bits >> bit & 1) != 0) {
      set.push_back(names[bit]);
    }
  }
  return daemon::printable(daemon::joined(set, ","));
}

void add_fields_for_tournaments(const daemon::GuestEntry& entry,
                                std::map<std::string, std::string> values,
                                protocol::Fields& result) {
  for (const auto& [field, own] : fields_from_line(entry)) {
    result.set(field, daemon::printable(values[own].substr(0, 100)));
  }
  if (result.has("role")) {
    result.set("background", result.text("role"));
    result.set("people", result.text("race"));
  }
  if (!entry.conducts.empty()) {
    result.set("conducts", names_of_bits(entry.conducts, values["conduct"]));
  }
  if (!entry.achievements.empty()) {
    result.set("achievements", names_of_bits(entry.achievements, values["achieve"]));
  }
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
    add_fields_for_tournaments(entry, values, ending.result);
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

void describe_results(const daemon::GuestEntry& entry, protocol::Fields& hello) {
  std::map<std::string, std::string> values = entry.values;
  std::string fields = "character place";
  for (const auto& [field, own] : fields_from_line(entry)) {
    fields += ' ' + field;
  }
  for (const auto& [field, names] :
       {std::pair("conducts", entry.conducts), {"achievements", entry.achievements}}) {
    if (!names.empty()) {
      fields += std::string(" ") + field;
      values[field] = daemon::joined(names, ",");
    }
  }
  hello.set("fields", fields);
  for (const auto& [field, possible] : values) {
    hello.set(daemon::printable("values." + field), daemon::printable(possible));
  }
  hello.set("characters", daemon::printable(daemon::joined(entry.characters, ",")));
}

std::string summary_of(const protocol::Fields& result) {
  std::string summary;
  for (const char* const field :
       {"character", "cause", "place", "score", "turns", "conducts", "achievements"}) {
    if (!result.text(field).empty()) {
      const std::string label = daemon::as_sentence(field);
      summary += fmt::format("{:<14}{}\n", label.substr(0, label.find('.')), result.text(field));
    }
  }
  return plain_dump(summary) + '\n';
}

}  // namespace gloam::guest_engine
