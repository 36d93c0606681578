#include "daemon/lobby/pages/games/mode_page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "daemon/lobby/pages/account/entry_forms.hpp"
#include "daemon/lobby/pages/games/party_pages.hpp"

namespace gloam::daemon {

char key_for_mode(const std::string& mode, const std::vector<MenuPage::Choice>& menu) {
  const auto free = std::ranges::find_if(mode, [&](char letter) {
    return letter != 'q' && std::ranges::count(menu, letter, &MenuPage::Choice::key) == 0;
  });
  return free == mode.end() ? '\0' : *free;
}

std::string progress_text(const sql::GameSummary& unfinished) {
  if (unfinished.state == "live") {
    return "open elsewhere";
  }
  return "turn " + std::to_string(unfinished.facts.number("turns")) +
         (unfinished.was_restored ? ", restored" : "");
}

std::vector<std::string> ModePage::modes() const {
  std::vector<std::string> names = archive_.current().all_modes();
  for (const sql::GameSummary& game : unfinished_) {
    // A game outlives its mode's removal from the rules.
    if (game.slot != sql::practice_slot && std::ranges::count(names, game.slot) == 0) {
      names.push_back(game.slot);
    }
  }
  return names;
}

std::vector<MenuPage::Choice> ModePage::choices() {
  Session& lobby = session();
  const CurrentRules rules = archive_.current();
  std::vector<Choice> menu;
  for (const std::string& mode : modes()) {
    const Engine& engine = rules.of_mode(mode).engine;
    const char* const standing = rules.of_mode(mode).is_retired ? "unranked for now" : "ranked";
    const std::string article = &engine == &rules.engine ? " the " : " ";
    Choice choice{.key = key_for_mode(mode, menu),
                  .label = fmt::format("Play{}{}", article, mode),
                  .remark = engine.is_ranked(mode) ? standing : "never ranked",
                  .act = [&lobby, mode] { lobby.play({.mode = mode}); },
                  .detail = engine.summary_of(mode)};
    const auto game = std::ranges::find(unfinished_, mode, &sql::GameSummary::slot);
    if (purpose_ == Purpose::practise) {
      choice.label = fmt::format("Practise{}{}", article, mode);
      choice.remark = "never ranked";
      choice.act = [&lobby, mode] { lobby.open(practice_form(lobby, mode)); };
    } else if (game != unfinished_.end()) {
      choice.label = "Resume your " + mode;
      choice.remark = (game->state == "live" ? "" : "saved at ") + progress_text(*game);
    }
    menu.push_back(std::move(choice));
  }
  if (purpose_ == Purpose::play && rules.engine.hello.has("party_modes")) {
    menu.push_back({'P', "Play in a party", "two to four",
                    [this] { session().open(party_page(session(), archive_)); },
                    "Invite others, accept an invitation, or resume a party's game."});
  }
  return menu;
}

}  // namespace gloam::daemon
