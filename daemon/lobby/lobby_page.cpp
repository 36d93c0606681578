// What a lobby does for the site's page: its remembered login, its place and its pad.

#include <fmt/format.h>

#include <algorithm>

#include "daemon/accounts/accounts.hpp"
#include "daemon/accounts/password_login.hpp"
#include "daemon/accounts/registration.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/guests/hosting/recorded_games.hpp"
#include "daemon/lobby/frame/style.hpp"
#include "daemon/lobby/lobby.hpp"
#include "sql/store/accounts/social.hpp"
#include "sql/store/games/game_lists.hpp"

namespace gloam::daemon {
namespace {

struct PageLogin {
  std::optional<RememberedBrowser> browser;
  std::string refusal;
  std::vector<sql::Shun> shuns;
  bool wants_speech = false;
};

std::optional<RememberedBrowser> browser_of(sql::Connection& database, Limiter& limiter,
                                            const Caller& caller,
                                            const std::string& visitor_login) {
  const protocol::Fields& page = caller.page;
  const std::string name(trimmed(page.text("name")));
  if (page.has("token")) {
    auto browser = recognise_browser(database, caller.peer, page.text("token"));
    if (browser && page.has("log_out")) {
      forget_browser(database, browser->account, browser->id);
      return std::nullopt;
    }
    return browser;
  }
  if (page.has("register")) {
    check_name(name);
    check_not_for_visitors(name, visitor_login);
    check_name_is_open(database, name);
    check_password(page.text("password"));
    limiter.count_registration(caller.peer);
    return remember_browser(database, caller.peer,
                            register_visitor(database, caller.peer, name, page.text("password")));
  }
  const auto account =
      try_password(database, limiter, {caller.peer, "lobby", name, page.text("password")});
  if (!account) {
    throw Refusal("that name and password do not match");
  }
  return remember_browser(database, caller.peer, *account);
}

}  // namespace

void Lobby::identify_page() {
  const bool has_password = !caller_.page.has("token") && caller_.page.has("name");
  if (!has_password && !caller_.page.has("token")) {
    terminal_.note("account", {});
    take_choice_of_speech();
    begin();
    return;
  }
  const Workers asking =
      has_password
          ? workers().on_behalf_of(
                PasswordTry{.peer = caller_.peer, .name = caller_.page.text("name")}.requester())
          : workers();
  asking.during(lifetime_).run(
      has_password ? Lane::passwords : Lane::logins,
      [&limiter = parts_.limiter, caller = caller_, has_password,
       visitor = parts_.pages.visitor_login](sql::Connection& database) {
        PageLogin login;
        try {
          if (has_password) {
            limiter.count_login(caller.peer);
          }
          login.browser = browser_of(database, limiter, caller, visitor);
        } catch (const Refusal& refusal) {
          login.refusal = as_sentence(refusal.what());
        }
        if (login.browser) {
          login.shuns = sql::shuns_of(database, login.browser->account);
          login.wants_speech = sql::wants_speech(database, login.browser->account);
        }
        return login;
      },
      lifetime_.guard([this](PageLogin login) {
        if (login.browser) {
          caller_.account = login.browser->account;
          note_browser(*login.browser);
        } else {
          terminal_.note("account", {{"refusal", login.refusal}});
        }
        shuns_ = std::move(login.shuns);
        terminal_.set_spoken(is_spoken() || login.wants_speech);
        take_choice_of_speech();
        say(login.refusal);
        begin();
      }),
      lifetime_.guard([this](const Failure& failure) {
        is_server_stopping_ = !failure.is_refusal;  // The page is to try again.
        fail_request(failure);
      }));
  caller_.page.erase("password");
  proceed();
}

void Lobby::take_choice_of_speech() {
  if (caller_.page.has("speech")) {
    set_spoken(caller_.page.text("speech") == "on");
  }
}

void Lobby::remember_page() {
  if (terminal_.kind().is_page) {
    workers().during(lifetime_).run(
        Lane::logins,
        [peer = caller_.peer, account = *caller_.account](sql::Connection& database) {
          return remember_browser(database, peer, account);
        },
        lifetime_.guard([this](const RememberedBrowser& browser) { note_browser(browser); }),
        [](const Failure&) {});
  }
}

void Lobby::note_browser(const RememberedBrowser& browser) {
  caller_.browser_login = browser.id;
  terminal_.note("account", {{"name", browser.account.name}, {"token", browser.token}});
}

// The game may have ended meanwhile, and no new one must begin unasked.
void Lobby::return_to_place() {
  if (const std::string player = caller_.page.text("watch"); !player.empty()) {
    open<WatchPage>(parts_.pages.viewing, WatchPage::Target{.player = player});
    return;
  }
  const std::string slot = caller_.page.text("resume");
  if (slot.empty() || !caller_.account) {
    return;
  }
  phase_ = Phase::waiting;
  workers().during(lifetime_).run(
      Lane::opening,
      [slot, player = *caller_.account, entry = parts_.pages.viewing.catalogue.find(slot)](
          sql::Connection& database) -> std::optional<PlayRequest> {
        for (const sql::GameSummary& game : sql::own_unfinished_games(database, player)) {
          if (std::to_string(game.id) == slot) {
            return PlayRequest{.mode = game.tournament().empty() ? game.slot : game.mode,
                               .tournament = game.tournament()};
          }
        }
        return entry != nullptr && has_hosted_game(database, *entry, player)
                   ? std::optional(PlayRequest{.mode = slot})
                   : std::nullopt;
      },
      lifetime_.guard([this](const std::optional<PlayRequest>& request) {
        if (phase_ == Phase::waiting) {
          phase_ = Phase::browsing;
          if (request) {
            play(*request);
          }
          proceed();
        }
      }),
      lifetime_.guard([this](const Failure& failure) { fail_request(failure); }));
}

void Lobby::note_place(const std::string& slot, const std::string& keys) {
  terminal_.note("place", {{"resume", slot}, {"keys", keys}});
  terminal_.note("aside", {});
}

void Lobby::note_hints() {
  if (phase_ != Phase::browsing || pages_.empty() || pages_.back()->is_guest_game()) {
    return;
  }
  if (!is_playing()) {
    terminal_.note("place", {{"keys", "lobby"}});
  }
  const auto [hints, caption] = pages_.back()->hints_and_caption();
  protocol::Fields aside{{"caption", printable(message_.empty() ? caption : message_)}};
  int number = 0;
  for (const style::KeyHint& hint : style::hints_in(hints.empty() ? hints_row_ : hints)) {
    aside.set(fmt::format("key.{}", number), protocol::name(hint.key));
    aside.set(fmt::format("label.{}", number++), hint.label);
  }
  terminal_.note("aside", aside);
}

}  // namespace gloam::daemon
