#include "daemon/guests/engine/life/progress.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>

#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/crypto.hpp"
#include "game/protocol/wire/messages.hpp"

namespace gloam::guest_engine {
namespace {

constexpr std::size_t most_milestones = 500;
constexpr std::size_t most_line_bytes = 2048;

std::string figure(const Figures& figures, const std::string& name, const char* otherwise = "") {
  const auto found = figures.find(name);
  return found == figures.end() ? otherwise : found->second;
}

// NetHack says "lawful dwarven Valkyrie", and leaves out a gender that the role implies.
void split_hack_character(Figures& figures) {
  const std::vector<std::string> words = protocol::split_words(figures["character"]);
  if (words.size() < 3) {
    return;
  }
  const auto code = [](const std::string& word) {
    return word == "elven" ? "Elf" : daemon::as_sentence(word).substr(0, 3);
  };
  const std::string& role = words.back();
  const bool is_male =
      words.size() > 3 ? words[1] == "male" : role == "Priest" || role == "Caveman";
  const bool has_gender = words[1] == "male" || words[1] == "female";
  figures["align"] = code(words.front());
  figures["gender"] = is_male ? "Mal" : "Fem";
  figures["race"] = code(words[has_gender ? 2 : 1]);
  figures["role"] = code(words[std::min<std::size_t>(has_gender ? 3 : 2, words.size() - 1)]);
  figures["character"] =
      daemon::joined({figures["role"], figures["race"], figures["gender"], figures["align"]}, " ");
}

// A species and a job may each have two words.
void split_crawl_character(Figures& figures) {
  std::vector<std::string> words = protocol::split_words(figures["character"]);
  if (words.size() < 2) {
    return;
  }
  const bool is_long =
      words.size() > 2 &&
      protocol::lists("Acolyte Elementalist Knight Mage Marksman Wizard", words.back());
  const auto job = words.end() - (is_long ? 2 : 1);
  figures["race"] = daemon::joined({words.begin(), job}, " ");
  figures["role"] = daemon::joined({job, words.end()}, " ");
}

std::string hack_line(const Progress& progress, const Progress::Milestone& milestone,
                      const Progress::Moment& moment) {
  const auto of = [&](const char* name) { return figure(progress.figures, name); };
  // These are NetHack's classes of event.
  const int type = milestone.kind == "wish"          ? 0x1
                   : milestone.kind == "achievement" ? 0x2
                   : milestone.kind == "unique"      ? 0x4
                                                     : 0x1000;
  return fmt::format(
      "lltype={0}\tname={1}\tplayer={1}\trole={2}\trace={3}\tgender={4}\talign={5}\tturns={6}\t"
      "starttime={7}\tcurtime={8}\tmessage={9}",
      type, moment.player, of("role"), of("race"), of("gender"), of("align"), milestone.turn,
      progress.born_at, moment.time.count(), milestone.text);
}

/// Crawl counts months from 0.
std::string crawl_stamp(std::int64_t time) {
  const std::tm utc = fmt::gmtime(static_cast<std::time_t>(time));
  return fmt::format("{0:%Y}{1:02}{0:%d%H%M%S}S", utc, utc.tm_mon);
}

/// Returns the version of the package that has the program's name, without Debian's additions.
std::string program_version(const daemon::Manifest& manifest) {
  for (const daemon::PinnedPackage& package : manifest.packages) {
    if (manifest.entry.command.front().ends_with('/' + package.name)) {
      const std::string version = package.version.substr(package.version.find(':') + 1);
      return version.substr(0, version.find('-'));
    }
  }
  return "0";
}

std::string crawl_line(const Progress& progress, const Progress::Milestone& milestone,
                       const Progress::Moment& moment) {
  const auto of = [&](const char* name) { return figure(progress.figures, name); };
  const std::string place =
      of("place").starts_with("Dungeon") ? 'D' + of("place").substr(7) : of("place");
  std::string line;
  for (const auto& [name, value] : std::initializer_list<std::pair<const char*, std::string>>{
           {"v", program_version(moment.manifest)},
           {"name", moment.player},
           {"race", of("race")},
           {"cls", of("role")},
           {"xl", figure(progress.figures, "xl", "1")},
           {"place", place},
           {"br", place.substr(0, place.find(':'))},
           {"lvl", figure(progress.figures, "depth", "0")},
           {"turn", std::to_string(milestone.turn)},
           {"start", crawl_stamp(progress.born_at)},
           {"time", crawl_stamp(moment.time.count())},
           {"type", milestone.kind},
           {"milestone", milestone.text + '.'}}) {
    line += fmt::format("{}{}=", line.empty() ? "" : ":", name);
    for (const char character : value) {
      line.append(character == ':' ? 2 : 1, character);
    }
  }
  return line;
}

/// Returns a field of a line whose fields are set apart by tabs, or else by colons.
std::string field_of_line(const std::string& line, const std::string& name) {
  const char separator = line.find('\t') != std::string::npos ? '\t' : ':';
  const std::size_t start = (separator + line).find(separator + name + '=');
  const std::string rest = start == std::string::npos ? "" : line.substr(start + name.size() + 1);
  return daemon::printable(rest.substr(0, rest.find(separator)));
}

Progress::Milestone milestone_of_line(const std::string& line, std::uint32_t event) {
  const auto number = [&](const char* name) {
    return protocol::parse_integer(field_of_line(line, name)).value_or(0);
  };
  const std::int64_t type = number("lltype");
  const std::string named = field_of_line(line, "type");
  return {.kind = !named.empty()      ? named
                  : (type & 0x2) != 0 ? "achievement"
                  : (type & 0x4) != 0 ? "unique"
                                      : "deed",
          .text = field_of_line(line, "message") + field_of_line(line, "milestone"),
          .turn = std::max(number("turns"), number("turn")),
          .event = event,
          .line = line};
}

}  // namespace

void Progress::read_screen(std::string_view rows, const Moment& moment) {
  const daemon::GuestEntry& entry = moment.manifest.entry;
  const bool is_crawl = entry.results_format == "crawl";
  Figures seen;
  for (const std::string& pattern : entry.figures) {
    read_pattern(rows, pattern, seen);
  }
  if (seen.contains("character")) {
    (is_crawl ? split_crawl_character : split_hack_character)(seen);
  }
  if (const auto feet = protocol::parse_integer(figure(seen, "feet"))) {
    seen["depth"] = std::to_string(*feet / 50);
  }
  // Crawl greets a character while its weapon is still being chosen.
  if (born_at == 0 && (seen.contains("health") || (seen.contains("character") && !is_crawl))) {
    born_at = moment.time.count();
  }
  seen.merge(figures);
  figures = std::move(seen);

  for (const auto& [name, sign] : entry.milestones) {
    const std::size_t colon = name.find(": ");
    const std::string_view text = std::string_view(name).substr(colon + 2);
    const std::vector<std::string> head = protocol::split_words(name.substr(0, colon));
    // A player can type a milestone's text, but cannot so easily be deep enough for it.
    const bool is_early =
        head.size() == 4 && protocol::parse_integer(figure(figures, head[2])).value_or(0) <
                                protocol::parse_integer(head[3]).value_or(0);
    if (Figures unused; is_early || !entry.livelog.empty() || !read_pattern(rows, sign, unused) ||
                        std::ranges::count(milestones, text, &Milestone::text) > 0) {
      continue;
    }
    Milestone milestone{head.front(), std::string(text),
                        protocol::parse_integer(figure(figures, "turns")).value_or(0),
                        moment.event};
    milestone.line = (is_crawl ? crawl_line : hack_line)(*this, milestone, moment);
    milestones.push_back(std::move(milestone));
  }
}

void Progress::read_livelog(std::string_view file, const Moment& moment) {
  for (std::size_t end = 0; milestones.size() < most_milestones &&
                            (end = file.find('\n', livelog_bytes)) != std::string_view::npos;
       livelog_bytes = end + 1) {
    if (end - livelog_bytes <= most_line_bytes) {
      milestones.push_back(milestone_of_line(
          std::string(file.substr(livelog_bytes, end - livelog_bytes)), moment.event));
    }
  }
}

void Progress::add_to_status(protocol::Fields& status) const {
  for (const char* const name : {"depth", "turns", "health", "max_health", "place", "role", "race",
                                 "gender", "align", "whereis"}) {
    if (figures.contains(name)) {
      status.set(name, figures.at(name));
    }
  }
  if (!figures.contains("place") && status.number("depth") > 0) {
    status.set("place", "Level " + status.text("depth"));
  }
  const std::string pair = figure(figures, "race") + ' ' + figure(figures, "role");
  if (const std::string_view character =
          figures.contains("character") ? figures.at("character") : daemon::trimmed(pair);
      !character.empty()) {
    status.set("background", character);
  }
  // A wound counts for as much as in Gloam's own game.
  if (const std::int64_t most = status.number("max_health"); most > 0) {
    status.set("danger", 40 - 40 * std::min(status.number("health"), most) / most);
  }
}

protocol::Fields Progress::milestone_fields(std::size_t index) const {
  const Milestone& milestone = milestones.at(index);
  return {{"kind", milestone.kind},
          {"text", milestone.text},
          {"turn", std::to_string(milestone.turn)},
          {"event", std::to_string(milestone.event)},
          {"line", protocol::to_hex(milestone.line)}};
}

}  // namespace gloam::guest_engine
