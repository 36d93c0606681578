#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "daemon/limits/peer.hpp"

namespace gloam::web {

/// Places of which there are so many in all, and so many for one address. For any thread.
class Quota {
 public:
  /// Given back when its last copy goes, which may be after the quota has.
  using Ticket = std::shared_ptr<void>;

  struct Terms {
    /// Plural, such as "replays".
    std::string what;
    std::int64_t most = 0;
    std::int64_t most_per_address = 0;
    bool spares_loopback = true;
  };

  explicit Quota(Terms terms) : terms_(std::move(terms)) {}

  /// These throw an HttpError of 429.
  Ticket take(const daemon::Peer& peer) const;
  /// For what many clients share.
  Ticket take() const;

 private:
  struct Counts {
    std::mutex mutex;
    std::map<std::string, std::int64_t> taken;
  };

  Ticket take_place(const std::string& place, std::int64_t most, const std::string& refusal) const;

  Terms terms_;
  std::shared_ptr<Counts> counts_ = std::make_shared<Counts>();
};

}  // namespace gloam::web
