#include "daemon/guests/results/result_line.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <ctime>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"

namespace gloam::daemon {
namespace {

constexpr std::int64_t latest_result_time = 32'503'680'000;  // This is the year 3000.

// Parses a time such as 20261129174056S, whose month counts from 0. The letter is for daylight
// saving, and Crawl writes UTC unless it was built not to.
std::int64_t crawl_time(const std::string& name, const std::string& text) {
  const auto part = [&](std::size_t start, std::size_t length, int least, int most) {
    const auto value =
        text.size() < 14 ? std::nullopt : protocol::parse_integer(text.substr(start, length));
    if (!value || *value < least || *value > most) {
      throw Refusal(fmt::format("its {} is {}, which is no time", name, in_quotes(text)));
    }
    return static_cast<int>(*value);
  };
  std::tm time{.tm_sec = part(12, 2, 0, 60),
               .tm_min = part(10, 2, 0, 59),
               .tm_hour = part(8, 2, 0, 23),
               .tm_mday = part(6, 2, 1, 31),
               .tm_mon = part(4, 2, 0, 11),
               .tm_year = part(0, 4, 1970, 2999) - 1900};
  return timegm(&time);
}

std::string shown_field(std::string_view text) {
  constexpr std::size_t most_shown = 200;
  return printable(trimmed(text).substr(0, most_shown));
}

std::uint64_t mask_in(std::string_view text) {
  std::uint64_t mask = 0;
  const bool is_hex = text.starts_with("0x");
  std::from_chars(text.data() + (is_hex ? 2 : 0), text.data() + text.size(), mask,
                  is_hex ? 16 : 10);
  return mask;
}

// NetHack numbers the planes of its endgame upwards from -1.
std::string nethack_place(const std::string& level) {
  constexpr std::array planes{"Plane of Earth", "Plane of Air", "Plane of Fire", "Plane of Water",
                              "Astral Plane"};
  const std::int64_t depth = protocol::parse_integer(level).value_or(0);
  if (depth < 0 && depth >= -std::ssize(planes)) {
    return planes.at(-depth - 1);
  }
  return level.empty() ? "" : shown_field("Level " + level);
}

}  // namespace

ResultLine::ResultLine(std::string_view format, std::string_view line)
    : is_crawl_(format == "crawl") {
  if (line.size() > most_bytes) {
    throw Refusal("it is longer than 16 KiB");
  }
  while (line.ends_with('\n') || line.ends_with('\r')) {
    line.remove_suffix(1);
  }
  if (std::ranges::any_of(
          line, [](unsigned char byte) { return (byte < ' ' && byte != '\t') || byte == 0x7f; })) {
    throw Refusal("it has a control character");
  }
  // NetHack before 3.6 also separated fields with colons, and had none within a value.
  separator_ = !is_crawl_ && line.find('\t') != std::string_view::npos ? '\t' : ':';
  split(line);
  result_.player = shown_field(field("name"));
  if (result_.player.empty()) {
    throw Refusal("it has no name=");
  }
  is_crawl_ ? read_crawl() : read_xlogfile();
}

void ResultLine::split(std::string_view line) {
  parts_.emplace_back();
  for (std::size_t index = 0; index < line.size(); ++index) {
    if (is_crawl_ && line.substr(index).starts_with("::")) {
      parts_.back() += "::";
      ++index;
    } else if (line[index] == separator_) {
      parts_.emplace_back();
    } else {
      parts_.back() += line[index];
    }
  }
}

std::string ResultLine::field(const std::string& name) const {
  const std::string start = name + '=';
  const auto part = std::ranges::find_if(
      parts_, [&](const std::string& each) { return each.starts_with(start); });
  std::string value = part == parts_.end() ? "" : part->substr(start.size());
  for (std::size_t place = 0;
       is_crawl_ && (place = value.find("::", place)) != std::string::npos;) {
    value.erase(place++, 1);
  }
  return value;
}

std::int64_t ResultLine::number(const std::string& name) const {
  const std::string text = field(name);
  const auto value = protocol::parse_integer(text);
  if (!value) {
    throw Refusal(text.empty()
                      ? fmt::format("it has no {}=", name)
                      : fmt::format("its {} is {}, which is no number", name, in_quotes(text)));
  }
  return *value;
}

void ResultLine::read_xlogfile() {
  constexpr std::uint64_t ascended = 0x100;
  constexpr std::uint64_t wizard_or_explorer = 0x3;
  result_.score = number("points");
  result_.turns = protocol::parse_integer(field("turns")).value_or(0);
  result_.started_at = std::clamp<std::int64_t>(number("starttime"), 0, latest_result_time);
  result_.ended_at = std::clamp<std::int64_t>(number("endtime"), 0, latest_result_time);
  result_.version = shown_field(field("version"));
  result_.character =
      shown_field(joined({field("role"), field("race"), field("gender"), field("align")}, " "));
  result_.place = nethack_place(field("deathlev"));
  result_.fate =
      shown_field(field("death") + (field("while").empty() ? "" : ", while " + field("while")));
  result_.is_win =
      (mask_in(field("achieve")) & ascended) != 0 || field("death").starts_with("ascended");
  result_.is_scored = (mask_in(field("flags")) & wizard_or_explorer) == 0 &&
                      field("mode") != "explore" && field("mode") != "debug";
}

void ResultLine::read_crawl() {
  result_.score = number("sc");
  result_.turns = protocol::parse_integer(field("turn")).value_or(0);
  result_.started_at = crawl_time("start", field("start"));
  result_.ended_at = crawl_time("end", field("end"));
  result_.version = shown_field(field("v"));
  result_.character = shown_field(field("race") + ' ' + field("cls"));
  result_.place = shown_field(field("place"));
  // Only Crawl's server builds write a whole phrase, in `tmsg`.
  const std::string kind = field("ktyp");
  const std::string killer = field("killer");
  result_.fate = shown_field(!field("tmsg").empty() ? field("tmsg")
                             : !killer.empty()      ? "killed by " + killer
                             : kind == "quitting"   ? "quit the game"
                             : kind == "winning"    ? "escaped with the Orb"
                             : kind == "leaving"    ? "got out of the dungeon alive"
                                                    : "died: " + kind);
  result_.is_win = kind == "winning";
  result_.is_scored = mask_in(field("wiz")) == 0 && mask_in(field("explore")) == 0 &&
                      kind != "wizmode" && kind != "exploremode";
}

std::string ResultLine::text() const { return joined(parts_, {&separator_, 1}) + '\n'; }

void ResultLine::rename_player(const std::string& name) {
  for (std::string& part : parts_) {
    if (part.starts_with("name=")) {
      part = "name=" + name;
    }
  }
  result_.player = name;
}

std::map<std::string, std::string> ResultLine::values() const {
  const auto stamp = [](std::int64_t time) {
    return fmt::format("{:%Y%m%d-%H%M%S}", fmt::gmtime(static_cast<std::time_t>(time)));
  };
  std::map<std::string, std::string> values{{"start_stamp", stamp(result_.started_at)},
                                            {"end_stamp", stamp(result_.ended_at)}};
  for (const std::string& part : parts_) {
    const std::size_t equals = part.find('=');
    if (equals != std::string::npos && part.find('/') == std::string::npos &&
        !part.ends_with("=..")) {
      values.emplace(part.substr(0, equals), part.substr(equals + 1));
    }
  }
  return values;
}

}  // namespace gloam::daemon
