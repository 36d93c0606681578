#include "daemon/accounts/social.hpp"

#include "daemon/accounts/accounts.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/base/system/unicode.hpp"
#include "sql/store/accounts/social.hpp"
#include "sql/store/games/lanterns.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::daemon {

std::string plain_message(std::string_view typed) {
  const std::string text = in_ascii(trimmed(typed));
  if (text.empty() || text.size() > most_message_bytes) {
    throw Refusal("a message has 1 to 200 characters");
  }
  return printable(text);
}

void check_may_watch(sql::Connection& database, const std::optional<sql::Account>& watcher,
                     const std::string& player) {
  const sql::Account watched = existing_account(database, player);
  if (watched.refuses_watchers || (watcher && sql::has_blocked(database, watched, *watcher))) {
    throw Refusal(in_quotes(watched.name) + " does not want to be watched");
  }
}

void check_may_speak(sql::Connection& database, const sql::Account& speaker) {
  if (in_good_standing(database, speaker).is_muted) {
    throw Refusal("a moderator has muted you");
  }
}

void check_may_address(sql::Connection& database, const sql::Account& speaker,
                       const sql::Account& listener) {
  check_may_speak(database, speaker);
  if (listener.is_deleted || sql::has_blocked(database, listener, speaker)) {
    throw Refusal(in_quotes(listener.name) + " does not take messages from you");
  }
}

std::string send_mail(sql::Connection& database, const sql::Account& sender,
                      const std::string& recipient, const std::string& text) {
  constexpr int most_letters = 100;
  const sql::Account to = existing_account(database, recipient);
  check_may_address(database, sender, to);
  if (!sql::add_letter(database, sender, to, plain_message(text), most_letters)) {
    throw Refusal("the mailbox of " + to.name + " has no room for more from you");
  }
  sql::send_notice(
      database, {sql::Notice::Kind::message, to.name, "You have mail from " + sender.name + '.'});
  return "Sent to " + to.name + '.';
}

std::string leave_last_words(sql::Connection& database, const sql::Account& account,
                             std::int64_t game_id, const std::string& text) {
  check_may_speak(database, account);
  if (!sql::set_last_words(database, account, game_id, plain_message(text))) {
    throw Refusal("that lantern can take no more words");
  }
  return "Whoever finds your lantern will read them.";
}

std::string shun(sql::Connection& database, const sql::Account& account, const std::string& other,
                 Shunning how) {
  const sql::Account them = existing_account(database, other);
  if (them.id == account.id) {
    throw Refusal("that is you");
  }
  if (how == Shunning::none) {
    sql::remove_shun(database, account, them);
    return "You no longer mute or block " + them.name + '.';
  }
  sql::add_shun(database, account, them, how == Shunning::block);
  if (how == Shunning::mute) {
    return "You will not see the chat of " + them.name + '.';
  }
  sql::send_notice(database, {sql::Notice::Kind::audience_changed, account.name});
  return "Blocked " + them.name + " from your games and mail.";
}

std::string set_refuses_watchers(sql::Connection& database, const sql::Account& account,
                                 bool refuses) {
  change_account(database, account, [&](sql::Account& held) { held.refuses_watchers = refuses; });
  sql::send_notice(database, {sql::Notice::Kind::audience_changed, account.name});
  return refuses ? "Nobody can watch your games now." : "Your games can be watched now.";
}

std::string set_following(sql::Connection& database, const sql::Account& account,
                          const std::string& other, bool follows) {
  constexpr int most_followed = 100;
  const sql::Account them = existing_account(database, other);
  if (!follows) {
    sql::remove_follow(database, account, them);
    return "You no longer follow " + them.name + '.';
  }
  if (them.id == account.id) {
    throw Refusal("that is you");
  }
  if (!sql::add_follow(database, account, them, most_followed)) {
    throw Refusal("you can follow 100 players");
  }
  return "You will be told when " + them.name + " plays.";
}

void tell_followers(sql::Connection& database, const sql::Account& player) {
  for (const std::string& follower : sql::followers_to_tell(database, player)) {
    sql::send_notice(database, {sql::Notice::Kind::message, follower,
                                player.name + " is playing. To watch, press F on the front page."});
  }
}

std::string send_report(sql::Connection& database, const sql::Report& report) {
  if (!sql::add_report(database, report)) {
    throw Refusal("five reports of yours are open, and the admins have yet to read them");
  }
  return "The admins have your report, with the last lines of this chat.";
}

}  // namespace gloam::daemon
