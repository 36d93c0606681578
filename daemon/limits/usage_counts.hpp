#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "daemon/base/metrics/load.hpp"
#include "daemon/base/system/allowance.hpp"

namespace gloam::daemon {

/// What clients hold and have spent, at this node and as other nodes report it. It is thread-safe.
/// A "place" is a limited resource and a "spender" is a rate-limited action. Each name is one word.
class UsageCounts {
 public:
  using Clock = Allowance::Clock;
  enum class Reach { this_node, all_nodes };

  /// Returns false, and takes nothing, if `most` are held.
  bool take(const std::string& place, std::int64_t most, Reach reach, Clock::time_point now);
  void give_back(const std::string& place, Reach reach);

  /// Spends one and returns zero, or else spends nothing and returns how long to wait.
  Clock::duration spend(const std::string& spender, Rate rate, Reach reach, Clock::time_point now);

  /// What `spend` would return.
  Clock::duration wait(const std::string& spender, Rate rate, Clock::time_point now);

  /// Returns how many are held. Only places taken with `Reach::this_node` are counted.
  std::int64_t taken(const std::string& place);
  /// Records a refusal of a resource that is not counted here, such as descriptors.
  void note_refusal(const std::string& place, Clock::time_point now);

  /// The load is saturated if the place was recently refused to somebody. The places that one
  /// address holds are named `PLACE/ADDRESS`.
  Load load_of(const std::string& place, Clock::time_point now);

  static constexpr std::size_t most_bulletin_bytes = 7'500;
  static constexpr std::size_t most_bulletins = 8;
  /// Returns messages with the changes that other nodes have not been sent, or as many as fit.
  /// There is always at least one, as a sign of life.
  std::vector<std::string> take_bulletins(Clock::time_point now);
  /// Applies another node's bulletin. Unreadable lines are skipped: they may be a later Gloam's.
  void hear(const std::string& node, std::string_view bulletin, Clock::time_point now);

 private:
  struct Spending {
    Rate rate;
    std::int64_t count = 0;
  };
  struct Holding {
    std::int64_t count = 0;
    Clock::time_point reported_at;
  };
  struct OtherNode {
    Clock::time_point heard_at;
    Clock::time_point swept_at;
    std::map<std::string, Holding> places;
  };

  std::int64_t held_elsewhere(const std::string& place, Clock::time_point now) const;
  Clock::duration charge(const std::string& spender, Rate rate, Clock::time_point now);
  void note_spending(const std::string& spender, Rate rate);
  void note_change(const std::string& place);
  void apply_bulletin_line(OtherNode& other_node, std::string_view line, Clock::time_point now);

  std::mutex mutex_;
  std::map<std::string, std::int64_t> own_places_;
  std::map<std::string, std::int64_t> shared_places_;
  std::map<std::string, Clock::time_point> refused_at_;
  std::map<std::string, Allowance> allowances_;
  std::size_t size_after_sweep_ = 0;

  std::map<std::string, Spending> unsent_spending_;
  std::set<std::string> unsent_places_;
  Clock::time_point next_resend_;
  std::map<std::string, OtherNode> other_nodes_;
};

}  // namespace gloam::daemon
