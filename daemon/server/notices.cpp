#include "daemon/server/notices.hpp"

#include "daemon/accounts/other_sessions.hpp"
#include "daemon/base/system/logging.hpp"
#include "sql/store/ledger/interventions.hpp"

namespace gloam::daemon {
namespace {

// The node records this, since only it knows who was connected from a banned address.
void record_banned_player(const Workers& workers, const std::string& player) {
  workers.run(
      Lane::lists,
      [player](sql::Connection& database) {
        sql::Transaction transaction(database);
        sql::record_intervention(database, "address_ban", {{"player", player}});
        transaction.commit();
        return true;
      },
      [](bool) {},
      [player](const Failure&) {
        log_warning("the ledger was not told that a ban of addresses sent " + player + " away");
      });
}

void enforce_bans(const Workers& workers, Limiter& limiter, const Roster& roster,
                  const std::vector<sql::AddressBan>& bans) {
  limiter.set_bans(bans);
  for (Roster::Member* const member : roster.members()) {
    if (const std::string ban = limiter.ban_message(member->caller().peer); !ban.empty()) {
      if (const auto& account = member->caller().account) {
        record_banned_player(workers, account->name);
      }
      member->dismiss(ban);
    }
  }
}

}  // namespace

void NoticeHandler::act_on(const sql::Notice& notice) const {
  using Kind = sql::Notice::Kind;
  if (notice.kind == Kind::lease_taken || notice.kind == Kind::called_off) {
    games.on_lease_taken(
        {protocol::parse_integer(notice.subject).value_or(0),
         protocol::parse_integer(notice.text).value_or(0)},
        notice.kind == Kind::called_off ? GameExit::called_off : GameExit::taken_over);
  } else if (notice.kind == Kind::seat_taken) {
    const std::size_t space = notice.text.find(' ');
    games.on_lease_taken(
        {.game_id = protocol::parse_integer(notice.subject).value_or(0),
         .seat =
             static_cast<int>(protocol::parse_integer(notice.text.substr(0, space)).value_or(0)),
         .seat_token = protocol::parse_integer(notice.text.substr(space + 1)).value_or(0)});
  } else if (notice.kind == Kind::party_moved) {
    games.on_party_moved(
        protocol::parse_integer(notice.subject).value_or(0),
        static_cast<std::uint32_t>(protocol::parse_integer(notice.text).value_or(0)));
  } else if (notice.kind == Kind::hang_up) {
    guests.hang_up(protocol::parse_integer(notice.subject).value_or(0),
                   "another login of yours asked for that");
  } else if (notice.kind == Kind::chat) {
    feeds.hear_chat(notice);
  } else if (notice.kind == Kind::lobby_chat || notice.kind == Kind::news ||
             notice.kind == Kind::name_hidden) {
    talk.hear(notice);
  } else if (notice.kind == Kind::audience_changed) {
    feeds.recheck_audiences(notice.subject);
  } else if (notice.kind == Kind::engines_changed) {
    // If this fails or the notice is missed, the tournament scheduler's next round does the same.
    workers.run(
        Lane::lists, [this](sql::Connection& database) { return archive.refresh(database); },
        [](const CurrentRules&) {}, [](const Failure&) {});
  } else if (notice.kind == Kind::bans_changed) {
    workers.run(
        Lane::lists, sql::address_bans,
        [this](const auto& bans) { enforce_bans(workers, limiter, roster, bans); },
        [](const Failure&) {});

  } else {
    for (Roster::Member* const member : roster.members()) {
      const auto& account = member->caller().account;
      const bool is_named = account && account->name == notice.subject;
      if (notice.kind == Kind::dismissal && is_named) {
        member->dismiss(notice.text);
      } else if (notice.kind == Kind::password_changed && is_named &&
                 session_id_of(member->caller()) != notice.text) {
        member->dismiss("your password was changed in another session");
      } else if (notice.kind == Kind::browser_forgotten && is_named &&
                 std::to_string(member->caller().browser_login) == notice.text) {
        member->dismiss("this browser has been logged out");
      } else if (notice.kind == Kind::message && (is_named || notice.subject.empty())) {
        member->tell(notice.text);
      }
    }
  }
  if (notice.kind == Kind::password_changed) {
    terminals.bar_channels(notice.subject);
  } else if (notice.kind == Kind::dismissal) {
    terminals.revoke_logins(notice.subject);
  }
}

}  // namespace gloam::daemon
