#include "web-scoreboard/site/quota.hpp"

#include "daemon/monitoring/events.hpp"
#include "web-scoreboard/http/message.hpp"

namespace gloam::web {

Quota::Ticket Quota::take() const {
  return take_place("", terms_.most,
                    "too many " + terms_.what + " are under way; try again in a moment");
}

Quota::Ticket Quota::take(const daemon::Peer& peer) const {
  if (terms_.spares_loopback && peer.is_loopback()) {
    return take();
  }
  const Ticket of_address =
      take_place(peer.household(), terms_.most_per_address,
                 "too many " + terms_.what + " are under way for your address; end one first");
  return std::make_shared<std::pair<Ticket, Ticket>>(of_address, take());
}

Quota::Ticket Quota::take_place(const std::string& place, std::int64_t most,
                                const std::string& refusal) const {
  {
    const std::lock_guard lock(counts_->mutex);
    if (counts_->taken[place] >= most) {
      daemon::log_refusal(place.empty() ? "web_share" : "web_share/" + place);
      throw HttpError(429, refusal);
    }
    ++counts_->taken[place];
  }
  return {counts_.get(), [counts = counts_, place](void*) {
            const std::lock_guard lock(counts->mutex);
            if (--counts->taken[place] == 0) {
              counts->taken.erase(place);
            }
          }};
}

}  // namespace gloam::web
