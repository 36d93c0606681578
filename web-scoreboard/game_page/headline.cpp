#include "web-scoreboard/game_page/headline.hpp"

#include <fmt/format.h>

#include "web-scoreboard/frame/wording.hpp"

namespace gloam::web {
namespace {

std::string in_last_place(const sql::GameSummary& game) {
  const std::string place = game.facts.text("place");
  if (place.empty()) {
    return "";
  }
  // The town alone has no article.
  return (place == "Lastlight" ? " in " : " in the ") + place;
}

std::string how_it_ended(const sql::GameSummary& game) {
  const std::string outcome = game.facts.text("outcome");
  const std::string cause = game.facts.text("cause");
  if (outcome == "won") {
    return (cause.empty() ? "won" : cause + " and won") + in_last_place(game);
  }
  if (outcome == "quit") {
    return "gave up" + in_last_place(game);
  }
  if (outcome != "died") {
    // The cause may be a phrase of its own, as in "stopped by the close of the tournament".
    return cause.starts_with("stopped")
               ? "was " + cause + (in_last_place(game).empty() ? "" : "," + in_last_place(game))
               : "was stopped" + in_last_place(game) + (cause.empty() ? "" : ": " + cause);
  }
  if (cause.empty()) {
    return "died" + in_last_place(game);
  }
  return (cause.starts_with("starved") ? cause : "was " + cause) + in_last_place(game);
}

}  // namespace

std::string headline_after_name(const sql::GameSummary& game) {
  if (game.is_private()) {
    return "has not finished this game";
  }
  if (game.facts.has("guest")) {
    const std::string character = game.facts.text("character");
    return game.has_ended()
               ? fmt::format("in {}: {}", game.version,
                             character.empty() ? game.facts.text("cause")
                                               : character + ", " + game.facts.text("cause"))
               : (game.state == "live" ? "is playing " : "has a saved game of ") + game.version;
  }
  const std::string background = game.facts.text("background");
  const std::string title =
      !game.members.empty() ? "(with " + game.players(", ").substr(game.player.size() + 2) + ") "
      : background.empty()  ? ""
                            : "the " + background + " ";
  if (game.has_ended()) {
    return title + how_it_ended(game);
  }
  return title + (game.state == "live" ? "is playing" : "is resting") + in_last_place(game);
}

Views key_figures(const sql::GameSummary& game) {
  Views figures;
  if (game.is_private()) {
    return figures;
  }
  const auto add = [&](const char* label, const char* fact) {
    if (game.facts.has(fact)) {
      figures.push_back({{"label", label}, {"value", grouped(game.facts.number(fact))}});
    }
  };
  add("Score", "score");
  add(game.mode == "arena" ? "Round" : "Deepest", "depth");
  add("Turns", "turns");
  if (game.has_ended()) {
    figures.push_back({{"label", "Time"}, {"value", duration_text(game.play_seconds)}});
  }
  add("Kills", "kills");
  add("Keys", "keys");
  return figures;
}

std::string game_description(const sql::GameSummary& game) {
  const std::string kind =
      game.facts.has("guest") ? game.version : "Gloam, in " + game.mode + " mode";
  if (!game.has_ended()) {
    return "An unfinished game of " + kind + '.';
  }
  return fmt::format("{} points in {} turns of {}. {}", grouped(game.facts.number("score")),
                     grouped(game.facts.number("turns")), kind,
                     game.verdict == "verified"   ? "The result is verified."
                     : game.verdict == "rejected" ? "This claim was rejected."
                     : game.verdict == "struck"   ? "The result was struck from the boards."
                     : game.verdict == "reported" ? "The result is only reported."
                                                  : "This claim has not been checked yet.");
}

}  // namespace gloam::web
