#include "web-scoreboard/frame/wording.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <cctype>
#include <ctime>

#include "daemon/base/system/durations.hpp"
#include "web-scoreboard/frame/dialling.hpp"

namespace gloam::web {
namespace {

constexpr std::int64_t seconds_a_minute = 60;
constexpr std::int64_t seconds_an_hour = 60 * seconds_a_minute;
constexpr std::int64_t seconds_a_day = 24 * seconds_an_hour;

/// Returns empty from a week on, when a date is shown instead.
std::string age_text(std::int64_t seconds) {
  if (seconds < seconds_a_minute) {
    return "just now";
  }
  if (seconds < seconds_an_hour) {
    return fmt::format("{} min ago", seconds / seconds_a_minute);
  }
  if (seconds < seconds_a_day) {
    return fmt::format("{} h ago", seconds / seconds_an_hour);
  }
  return seconds < 7 * seconds_a_day ? counted(seconds / seconds_a_day, "day") + " ago" : "";
}

/// Where the game ended or stands, which may be above the deepest floor that it reached.
std::string depth_text(const sql::GameSummary& game) {
  const std::int64_t depth =
      game.facts.number(game.facts.has("final_depth") ? "final_depth" : "depth");
  return depth == 0 ? "" : fmt::format("{} {}", game.mode == "arena" ? "round" : "depth", depth);
}

/// The word on a game's badge, which is also its class. An outcome is shown only once verified.
std::string standing_word(const sql::GameSummary& game) {
  if (!game.has_ended()) {
    return game.refuses_watchers ? "unfinished" : game.state;
  }
  return game.verdict == "verified" ? game.facts.text("outcome") : game.verdict;
}

}  // namespace

std::string grouped(std::int64_t number) {
  std::string text = std::to_string(number);
  const std::size_t sign = number < 0 ? 1 : 0;
  for (std::size_t end = text.size(); end > sign + 3; end -= 3) {
    text.insert(end - 3, ",");
  }
  return text;
}

std::string duration_text(std::int64_t seconds) {
  return daemon::rounded_duration(std::chrono::seconds(seconds), daemon::DurationUnit::seconds,
                                  daemon::DurationUnit::hours);
}

std::string counted(std::int64_t number, const std::string& noun) {
  return grouped(number) + ' ' + noun + (number == 1 ? "" : "s");
}

std::string percentage(std::int64_t part, std::int64_t whole) {
  if (whole == 0) {
    return "–";
  }
  return fmt::format("{:.1f}%", 100.0 * static_cast<double>(part) / static_cast<double>(whole));
}

std::string capitalised(std::string text) {
  if (!text.empty()) {
    text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
  }
  return text;
}

View time_view(std::int64_t unix_time) {
  const std::tm utc = fmt::gmtime(static_cast<std::time_t>(unix_time));
  const std::string date = fmt::format("{} {:%b %Y}", utc.tm_mday, utc);
  const std::string age = age_text(std::time(nullptr) - unix_time);
  return {{"iso", fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", utc)},
          {"date", date},
          {"clock", fmt::format("{:%H:%M} UTC", utc)},
          {"text", age.empty() ? date : age}};
}

Views companion_views(const sql::GameSummary& game) {
  Views views;
  for (std::size_t seat = 1; seat < game.members.size(); ++seat) {
    views.push_back({{"name", game.members[seat]},
                     {"link", "/players/" + percent_encoded(game.members[seat])},
                     {"eyes", "eyes-" + std::to_string(seat + 1)},
                     {"number", std::to_string(seat + 1)}});
  }
  return views;
}

View game_view(const sql::GameSummary& game) {
  const bool is_private = game.is_private();
  const protocol::Fields& facts = game.facts;
  const std::string people = facts.text("people");
  return {
      {"id", game.id},
      {"player", game.player},
      {"player_link", "/players/" + percent_encoded(game.player)},
      {"companions", companion_views(game)},
      {"by_bot", game.by_bot},
      {"mode", game.mode},
      {"game_title", game.title()},
      {"ranked", game.ranked},
      {"character", facts.has("character")
                        ? facts.text("character")
                        : people + (people.empty() ? "" : " ") + facts.text("background")},
      {"score", is_private ? "" : grouped(facts.number("score"))},
      {"turns", is_private ? "" : grouped(facts.number("turns"))},
      {"depth", depth_text(game)},
      {"place", facts.text("place")},
      {"cause", facts.text("cause")},
      {"is_withheld", game.is_withheld},
      {"standing", standing_word(game)},
      {"has_ended", game.has_ended()},
      {"play_time", game.has_ended() ? duration_text(game.play_seconds) : ""},
      {"watch_link",
       game.state == "live" && !game.is_withheld ? "/watch/" + percent_encoded(game.player) : ""},
      {"when", time_view(game.has_ended() ? game.ended_at : game.started_at)}};
}

Views game_views(const sql::GameList& games) {
  Views views;
  for (const sql::GameSummary& game : games) {
    views.push_back(game_view(game));
  }
  return views;
}

std::string ssh_command(const Site& site, const Request& request) {
  return ssh_command(site, request, site.facts->visitor_login);
}

std::string ssh_command(const Site& site, const Request& request, const std::string& login) {
  return ssh_command(*site.settings, *site.facts, request.origin, login);
}

std::string telnet_command(const Site& site, const Request& request) {
  return telnet_command(*site.settings, *site.facts, request.origin);
}

Views milestone_views(const std::vector<sql::Milestone>& milestones) {
  Views views;
  for (const sql::Milestone& milestone : milestones) {
    views.push_back({{"kind", milestone.kind},
                     {"text", milestone.text},
                     {"turn", grouped(milestone.turn)},
                     {"event", milestone.event}});
  }
  return views;
}

}  // namespace gloam::web
