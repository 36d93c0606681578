#include "daemon/server/notices.hpp"

#include "daemon/accounts/other_sessions.hpp"
#include "daemon/base/system/logging.hpp"
#include "sql/store/ledger/interventions.hpp"

namespace gloam::daemon {
namespace {

// The node records this, since only it knows who was connected from a banned address.
void record_banned_player(const Services& services, const std::string& player) {
  services.workers.run(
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

void enforce_bans(const Services& services, const std::vector<sql::AddressBan>& bans) {
  services.limiter.set_bans(bans);
  for (Roster::Member* const member : services.roster.members()) {
    if (const std::string ban = services.limiter.ban_message(member->caller().peer); !ban.empty()) {
      if (const auto& account = member->caller().account) {
        record_banned_player(services, account->name);
      }
      member->dismiss(ban);
    }
  }
}

}  // namespace

void act_on_notice(const Services& services, const sql::Notice& notice) {
  using Kind = sql::Notice::Kind;
  if (notice.kind == Kind::lease_taken || notice.kind == Kind::called_off) {
    services.games.on_lease_taken(
        {protocol::parse_integer(notice.subject).value_or(0),
         protocol::parse_integer(notice.text).value_or(0)},
        notice.kind == Kind::called_off ? GameExit::called_off : GameExit::taken_over);
  } else if (notice.kind == Kind::hang_up) {
    services.guests.hang_up(protocol::parse_integer(notice.subject).value_or(0),
                            "another login of yours asked for that");
  } else if (notice.kind == Kind::chat) {
    services.feeds.hear_chat(notice);
  } else if (notice.kind == Kind::audience_changed) {
    services.feeds.recheck_audiences(notice.subject);
  } else if (notice.kind == Kind::engines_changed) {
    // If this fails or the notice is missed, the tournament scheduler's next round does the same.
    services.workers.run(
        Lane::lists,
        [&services](sql::Connection& database) { return services.archive.refresh(database); },
        [](const CurrentRules&) {}, [](const Failure&) {});
  } else if (notice.kind == Kind::bans_changed) {
    services.workers.run(
        Lane::lists, sql::address_bans,
        [&services](const auto& bans) { enforce_bans(services, bans); }, [](const Failure&) {});

  } else {
    for (Roster::Member* const member : services.roster.members()) {
      const auto& account = member->caller().account;
      const bool is_named = account && account->name == notice.subject;
      if (notice.kind == Kind::dismissal && is_named) {
        member->dismiss(notice.text);
      } else if (notice.kind == Kind::password_changed && is_named &&
                 session_id_of(member->caller()) != notice.text) {
        member->dismiss("your password was changed in another session");
      } else if (notice.kind == Kind::message && (is_named || notice.subject.empty())) {
        member->tell(notice.text);
      }
    }
  }
}

}  // namespace gloam::daemon
