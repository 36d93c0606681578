#include "daemon/lobby/pages/friends_page.hpp"

#include <algorithm>

#include "daemon/accounts/social.hpp"
#include "daemon/lobby/pages/account/entry_forms.hpp"
#include "daemon/lobby/pages/viewing/watch_page.hpp"
#include "daemon/lobby/widgets/form_page.hpp"
#include "daemon/lobby/widgets/menu_page.hpp"
#include "sql/store/accounts/social.hpp"

namespace gloam::daemon {
namespace {

class FriendsPage : public MenuPage {
 public:
  FriendsPage(Session& lobby, const ViewingParts& viewing)
      : MenuPage(lobby, "Friends"), viewing_(viewing) {}

  void on_shown() override {
    redraw_every(std::chrono::seconds(2));
    fetch([account = *session().account()](
              sql::Connection& database) { return sql::followed_by(database, account); },
          [this](std::vector<std::string> names) { followed_ = std::move(names); });
  }

 private:
  std::vector<std::string> preamble() const override {
    return {"You are told when a player whom you follow sits down to a game."};
  }

  std::vector<Choice> choices() override {
    const auto live = viewing_.lister.list();
    std::vector<Choice> menu;
    std::vector<Choice> away;
    for (const std::string& name : followed_) {
      const auto game = std::ranges::find(live->games(), name, &LiveRow::player);
      const Task watch = [this, name] {
        session().open<WatchPage>(viewing_, WatchPage::Target{name});
      };
      if (game == live->games().end()) {
        away.push_back({0, name, "not playing", watch});
      } else {
        menu.push_back({menu.size() < 9 ? static_cast<char>('1' + menu.size()) : '\0',
                        "Watch " + name, game->place, watch});
      }
    }
    menu.push_back({'f', "Follow a player", "", [this] { ask_for_name(true); }});
    menu.push_back({'u', "Stop following a player", "", [this] { ask_for_name(false); }});
    menu.insert(menu.end(), away.begin(), away.end());
    return menu;
  }

  void ask_for_name(bool follows) {
    session().open(
        form(session(), {.title = follows ? "Follow a player" : "Stop following a player",
                         .fields = {player_field("Name")},
                         .work = [account = *session().account(), follows](
                                     sql::Connection& database, const FormPage::Answers& answers) {
                           return saying(set_following(database, account, answers[0], follows));
                         }}));
  }

  const ViewingParts& viewing_;
  std::vector<std::string> followed_;
};

}  // namespace

std::unique_ptr<Page> friends_page(Session& session, const ViewingParts& viewing) {
  return std::make_unique<FriendsPage>(session, viewing);
}

}  // namespace gloam::daemon
