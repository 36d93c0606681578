#include "daemon/lobby/pages/guest_menus.hpp"

#include <algorithm>

#include "daemon/guests/hosting/recorded_games.hpp"
#include "daemon/lobby/pages/games/list_page.hpp"
#include "daemon/lobby/pages/guests/guest_lists.hpp"
#include "daemon/lobby/pages/guests/options_editor.hpp"
#include "daemon/lobby/widgets/menu_page.hpp"
#include "sql/store/guests/guest_folders.hpp"
#include "sql/store/guests/imported_files.hpp"

namespace gloam::daemon {
namespace {

class GuestMenu : public MenuPage {
 public:
  GuestMenu(Session& session, const ViewingParts& viewing, const RunningGuests& guests,
            const GuestEntry& entry)
      : MenuPage(session, entry.title), viewing_(viewing), guests_(guests), entry_(entry) {}

 private:
  void on_shown() override {
    MenuPage::on_shown();
    if (session().account() && viewing_.catalogue.engine_of(entry_)) {
      fetch([&entry = entry_, player = *session().account()](
                sql::Connection& database) { return has_hosted_game(database, entry, player); },
            [this](bool found) { has_hosted_game_ = found; });
    }
  }

  void put_save_aside() {
    fetch(
        [game = entry_.name, id = session().account()->id](sql::Connection& database) {
          sql::Transaction transaction(database);
          if (!sql::hold_guest_folder(database, id, game)) {
            throw Refusal("that game is still running; leave it first");
          }
          sql::put_hosted_folder_aside(database, id, game);
          transaction.commit();
          return true;
        },
        [this](bool) {
          has_hosted_game_ = is_sure_ = false;
          session().say("Your save is put aside. Only the operator can bring it back.");
        });
  }

  std::vector<std::string> preamble() const override {
    std::vector<std::string> lines{
        has_hosted_game_ ? "Your save is not recorded, so its result will only be reported."
        : viewing_.catalogue.engine_of(entry_)
            ? "A game here loses no key, and its result is verified."
            : "Gloam only hosts this game. Its results are as it reports them.",
        "In the game, Ctrl-\\ or F12 opens the chat."};
    if (!session().account()) {
      lines.emplace_back("To play, first register or log in.");
    }
    return lines;
  }

  std::vector<Choice> choices() override {
    using Subject = GuestResultsPage::Subject;
    Session& lobby = session();
    std::vector<Choice> menu;
    if (const auto& account = lobby.account()) {
      const bool is_running = guests_.is_running(*account, entry_);
      menu.push_back({'p', "Play " + entry_.title, is_running ? "still running" : "",
                      [this] { session().play({.mode = entry_.name}); }});
      if (has_hosted_game_ && is_sure_) {
        menu.push_back({'y', "Yes, give up my save", "", [this] { put_save_aside(); }});
      } else if (has_hosted_game_) {
        menu.push_back(
            {'a', "Put my save aside", "for a recorded game", [this] { is_sure_ = true; }});
      }
      if (!entry_.options.empty()) {
        menu.push_back({'o', "Edit my options", "",
                        [this] { session().open<OptionsEditor>(viewing_.catalogue, entry_); }});
      }
      menu.push_back({'r', "My recordings", "", [this] {
                        session().open<RecordingsPage>(
                            viewing_, sql::RecordingFilter{.account_id = session().account()->id,
                                                           .game = entry_.name});
                      }});
    }
    if (!log_format_of(entry_).empty()) {
      const auto listing = [this](const Subject& subject) -> Task {
        return [this, subject] { session().open<GuestResultsPage>(viewing_, subject); };
      };
      menu.push_back({'s', "Scores", "", listing({.game = entry_.name, .is_by_score = true})});
      if (viewing_.catalogue.engine_of(entry_)) {
        menu.push_back({'b', "Verified boards", "score, turns, time, streak", [this] {
                          session().open<ListPage>(viewing_, sql::Board{.mode = entry_.name});
                        }});
      }
      menu.push_back({'l', "Latest results", "", listing({.game = entry_.name})});
      if (lobby.account()) {
        menu.push_back({'m', "My results", "",
                        listing({.game = entry_.name, .player = lobby.account()->name})});
      }
    }
    return menu;
  }

  const ViewingParts& viewing_;
  const RunningGuests& guests_;
  const GuestEntry& entry_;
  bool has_hosted_game_ = false;
  bool is_sure_ = false;
};

class GuestGamesMenu : public MenuPage {
 public:
  GuestGamesMenu(Session& session, const ViewingParts& viewing, const RunningGuests& guests)
      : MenuPage(session, "Other games"), viewing_(viewing), guests_(guests) {}

 private:
  std::vector<Choice> choices() override {
    std::vector<Choice> menu;
    for (const GuestEntry& entry : guests_.catalogue().entries()) {
      const auto free = std::ranges::find_if(entry.name, [&](char letter) {
        return letter != 'q' && std::ranges::count(menu, letter, &Choice::key) == 0;
      });
      menu.push_back({free == entry.name.end() ? '\0' : *free, entry.title,
                      "ssh -t ... play " + entry.name,
                      [this, &entry] { session().open<GuestMenu>(viewing_, guests_, entry); }});
    }
    return menu;
  }

  const ViewingParts& viewing_;
  const RunningGuests& guests_;
};

}  // namespace

std::unique_ptr<Page> guest_games_page(Session& session, const ViewingParts& viewing,
                                       const RunningGuests& guests) {
  return std::make_unique<GuestGamesMenu>(session, viewing, guests);
}

std::unique_ptr<Page> guest_game_page(Session& session, const ViewingParts& viewing,
                                      const RunningGuests& guests, const GuestEntry& entry) {
  return std::make_unique<GuestMenu>(session, viewing, guests, entry);
}

std::string guests_remark(const std::vector<GuestEntry>& entries) {
  constexpr std::size_t room = 17;
  const std::string remark =
      entries.back().title +
      (entries.size() > 1 ? ", " + std::to_string(entries.size() - 1) + " more" : "");
  return remark.size() <= room ? remark : std::to_string(entries.size());
}

}  // namespace gloam::daemon
