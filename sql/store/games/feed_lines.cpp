#include "sql/store/games/feed_lines.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <ctime>

namespace gloam::sql {
namespace {

class FeedLine {
 public:
  FeedLine& add(std::string_view name, std::string_view value) {
    text_ += fmt::format("{}{}=", text_.empty() ? "" : "\t", name);
    for (const char character : value) {
      text_ += character >= ' ' && character <= '~' && character != '=' ? character : '_';
    }
    return *this;
  }
  FeedLine& add(std::string_view name, std::int64_t value) {
    return add(name, std::to_string(value));
  }
  FeedLine& add_mask(std::string_view name, std::int64_t mask) {
    return add(name, fmt::format("{:#x}", static_cast<std::uint64_t>(mask)));
  }
  FeedLine& add_date(std::string_view name, std::time_t time) {
    return add(name, fmt::format("{:%Y%m%d}", fmt::gmtime(time)));
  }
  FeedLine& add_character(const GameSummary& game) {
    return add("name", game.player)
        .add("role", game.facts.text("background"))
        .add("race", game.facts.text("people"));
  }
  FeedLine& add_identity(const GameSummary& game) {
    return add("id", game.id).add("mode", game.mode).add("bot", game.by_bot ? 1 : 0);
  }

  std::string ended() const { return text_ + '\n'; }

 private:
  std::string text_;
};

/// Returns the fields that NetHack has too.
FeedLine line_of_result(const GameSummary& game, const std::string& version,
                        const std::string& death, std::int64_t conduct) {
  constexpr int ascended = 0x100;
  const protocol::Fields& result = game.facts;
  const std::string outcome = result.text("outcome");
  return FeedLine()
      .add("version", version)
      .add("points", result.number("score"))
      .add("deathdnum", result.number("place_number"))
      .add("deathlev", result.number(result.has("final_depth") ? "final_depth" : "depth"))
      .add("maxlvl", result.number("depth"))
      .add("hp", result.number("health"))
      .add("maxhp", result.number("max_health"))
      .add("deaths", outcome == "died" ? 1 : 0)
      .add_date("deathdate", game.ended_at)
      .add_date("birthdate", game.started_at)
      .add_character(game)
      .add("death", death)
      .add_mask("conduct", conduct)
      .add("turns", result.number("turns"))
      .add_mask("achieve", outcome == "won" ? ascended : 0)
      .add("realtime", game.play_seconds)
      .add("starttime", game.started_at)
      .add("endtime", game.ended_at)
      .add_mask("flags", 0);
}

/// NetHack's classes of event, by which announcers choose what to tell.
int livelog_type(std::string_view kind) {
  constexpr int achievement = 0x2;
  constexpr int unique_monster = 0x4;
  constexpr int divine_gift = 0x8;
  constexpr int artefact = 0x40;
  constexpr int minor_achievement = 0x1000;
  return kind == "ember" || kind == "beacon" ? achievement
         : kind == "unique"                  ? unique_monster
         : kind == "demon"                   ? divine_gift
         : kind == "artefact"                ? artefact
                                             : minor_achievement;
}

}  // namespace

std::string xlogfile_line(const GameSummary& game) {
  const protocol::Fields& result = game.facts;
  const std::string outcome = result.text("outcome");
  return line_of_result(game, game.version, result.text("cause"), result.number("conduct"))
      .add_identity(game)
      .add("ruleset", game.ruleset)
      .add("outcome", outcome)
      .add("killer", result.text("killer"))
      .add("place", result.text("place"))
      .add("kills", result.number("kills"))
      .add("gold", result.number("gold"))
      .add("keys", result.number("keys"))
      .ended();
}

// Those scoreboards know a win by its words, and would take Gloam's conducts for NetHack's.
std::string nethack_style_line(const GameSummary& game) {
  const std::string outcome = game.facts.text("outcome");
  const std::string death = outcome == "won"    ? "ascended"
                            : outcome == "died" ? game.facts.text("cause").substr(0, 255)
                                                : "quit";
  return line_of_result(game, ("gloam-" + game.mode).substr(0, 32), death, 0)
      .add("uid", 5)
      .add("gender", "Ntr")
      .add("align", "Neu")
      .add("gender0", "Ntr")
      .add("align0", "Neu")
      .add("mode", "normal")
      .add("modes", "normal")
      .ended();
}

std::string livelog_line(const GameSummary& game, const Milestone& milestone,
                         std::int64_t reached_at) {
  return FeedLine()
      .add("lltype", livelog_type(milestone.kind))
      .add_character(game)
      .add("turns", milestone.turn)
      .add("starttime", game.started_at)
      .add("curtime", reached_at)
      .add_identity(game)
      .add("kind", milestone.kind)
      .add("message", milestone.text)
      .ended();
}

}  // namespace gloam::sql
