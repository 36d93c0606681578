#include "daemon/server/housekeeping.hpp"

#include "daemon/accounts/moderation.hpp"
#include "sql/store/accounts/logins.hpp"

namespace gloam::daemon {

Housekeeping::Housekeeping(const Workers& workers)
    : poll_(workers, Lane::saving, std::chrono::seconds(2), [this] { make_round(); }) {
  poll_.wake();
}

void Housekeeping::make_round() {
  poll_.ask(
      [forgets = std::chrono::steady_clock::now() >= next_forgetting_](sql::Connection& database) {
        lift_expired_sanctions(database);
        if (forgets) {
          sql::forget_old_records(database);
        }
        return forgets;
      },
      [this](bool has_forgotten) {
        if (has_forgotten) {
          next_forgetting_ = std::chrono::steady_clock::now() + std::chrono::hours(1);
        }
      });
}

}  // namespace gloam::daemon
