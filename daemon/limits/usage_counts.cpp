#include "daemon/limits/usage_counts.hpp"

#include <fmt/core.h>

#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/fields.hpp"
#include "game/protocol/wire/messages.hpp"

namespace gloam::daemon {

// A bulletin has lines of two kinds:
//   held PLACE COUNT                      how many the node holds now
//   spent SPENDER COUNT RATE SECONDS      how many since its last bulletin, and the limit

namespace {

/// A node that has been silent for so long is dead, and its clients are gone.
constexpr std::chrono::seconds silent_node_timeout{5};
/// Bulletins can be lost, so every place is sent again, and one that is not sent again expires.
constexpr std::chrono::seconds resend_period{10};
constexpr std::chrono::seconds holding_lifetime = 3 * resend_period;
constexpr std::size_t most_unsent_counts = 16'384;

class BulletinWriter {
 public:
  /// Returns false if the line would need more than `most` bulletins.
  bool add(const std::string& line, std::size_t most) {
    if (bulletins.back().size() + line.size() > UsageCounts::most_bulletin_bytes) {
      if (bulletins.size() >= most) {
        return false;
      }
      bulletins.emplace_back();
    }
    bulletins.back() += line;
    return true;
  }

  std::vector<std::string> bulletins{""};
};

}  // namespace

bool UsageCounts::take(const std::string& place, std::int64_t most, Reach reach,
                       Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  const bool is_shared = reach == Reach::all_nodes;
  auto& places = is_shared ? shared_places_ : own_places_;
  const auto own = places.find(place);
  if ((own == places.end() ? 0 : own->second) + (is_shared ? held_elsewhere(place, now) : 0) >=
      most) {
    if (place.find('/') == std::string::npos) {
      refused_at_[place] = now;
    }
    return false;
  }
  ++places[place];
  if (is_shared) {
    note_change(place);
  }
  return true;
}

std::int64_t UsageCounts::taken(const std::string& place) {
  const std::lock_guard lock(mutex_);
  const auto found = own_places_.find(place);
  return found == own_places_.end() ? 0 : found->second;
}

void UsageCounts::note_refusal(const std::string& place, Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  refused_at_[place] = now;
}

void UsageCounts::give_back(const std::string& place, Reach reach) {
  const std::lock_guard lock(mutex_);
  auto& places = reach == Reach::all_nodes ? shared_places_ : own_places_;
  if (--places[place] == 0) {
    places.erase(place);
  }
  if (reach == Reach::all_nodes) {
    note_change(place);
  }
}

UsageCounts::Clock::duration UsageCounts::spend(const std::string& spender, Rate rate, Reach reach,
                                                Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  const Clock::duration wait = charge(spender, rate, now);
  if (wait == Clock::duration::zero() && reach == Reach::all_nodes) {
    note_spending(spender, rate);
  }
  return wait;
}

UsageCounts::Clock::duration UsageCounts::wait(const std::string& spender, Rate rate,
                                               Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  const auto found = allowances_.find(spender);
  return found == allowances_.end() ? Clock::duration::zero() : found->second.wait(rate, now);
}

Load UsageCounts::load_of(const std::string& place, Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  const auto refused = refused_at_.find(place);
  if (refused == refused_at_.end() || now - refused->second >= Load::refusal_memory) {
    return {};
  }
  Load load{.is_saturated = true};
  const std::string prefix = place + '/';
  std::int64_t most = 0;
  for (const auto* places : {&own_places_, &shared_places_}) {
    for (auto held = places->lower_bound(prefix);
         held != places->end() && held->first.starts_with(prefix); ++held) {
      if (held->second > most) {
        most = held->second;
        load.address = held->first.substr(prefix.size());
      }
    }
  }
  return load;
}

std::vector<std::string> UsageCounts::take_bulletins(Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  std::erase_if(other_nodes_, [&](const auto& entry) {
    return now - entry.second.heard_at > silent_node_timeout;
  });
  if (now >= next_resend_) {
    next_resend_ = now + resend_period;
    for (const auto& [place, count] : shared_places_) {
      note_change(place);
    }
  }
  // Spending gets at most half of the room, so that a flood of it cannot hide what is held.
  BulletinWriter writer;
  while (!unsent_spending_.empty()) {
    const auto& [spender, spending] = *unsent_spending_.begin();
    const auto period = std::chrono::ceil<std::chrono::seconds>(spending.rate.period);
    if (!writer.add(fmt::format("spent {} {} {} {}\n", spender, spending.count, spending.rate.count,
                                period.count()),
                    most_bulletins / 2)) {
      break;
    }
    unsent_spending_.erase(unsent_spending_.begin());
  }
  while (!unsent_places_.empty()) {
    const std::string& place = *unsent_places_.begin();
    const auto own = shared_places_.find(place);
    if (!writer.add(
            fmt::format("held {} {}\n", place, own == shared_places_.end() ? 0 : own->second),
            most_bulletins)) {
      break;
    }
    unsent_places_.erase(unsent_places_.begin());
  }
  return std::move(writer.bulletins);
}

void UsageCounts::hear(const std::string& node, std::string_view bulletin, Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = other_nodes_.try_emplace(node);
  if (is_new) {
    next_resend_ = now;  // The new node needs all the counts.
  }
  OtherNode& other_node = entry->second;
  other_node.heard_at = now;
  if (now - other_node.swept_at > resend_period) {
    other_node.swept_at = now;
    std::erase_if(other_node.places, [&](const auto& place) {
      return now - place.second.reported_at > holding_lifetime;
    });
  }
  for (const std::string& line : lines_of(bulletin)) {
    apply_bulletin_line(other_node, line, now);
  }
}

void UsageCounts::apply_bulletin_line(OtherNode& other_node, std::string_view line,
                                      Clock::time_point now) {
  const std::vector<std::string> words = protocol::split_words(line);
  const auto number = [&](std::size_t index) {
    return std::clamp<std::int64_t>(protocol::parse_integer(words[index]).value_or(0), 0,
                                    1'000'000);
  };
  if (words.size() == 3 && words[0] == "held") {
    if (number(2) == 0) {
      other_node.places.erase(words[1]);
    } else {
      other_node.places[words[1]] = {.count = number(2), .reported_at = now};
    }
  } else if (words.size() == 5 && words[0] == "spent" && number(3) > 0) {
    // Spending that passed the limit before the nodes heard of each other is not charged.
    const Rate rate{number(3), std::chrono::seconds(number(4))};
    std::int64_t left = number(2);
    while (left > 0 && charge(words[1], rate, now) == Clock::duration::zero()) {
      --left;
    }
  }
}

std::int64_t UsageCounts::held_elsewhere(const std::string& place, Clock::time_point now) const {
  std::int64_t count = 0;
  for (const auto& [node, other_node] : other_nodes_) {
    const auto holding = other_node.places.find(place);
    if (holding != other_node.places.end() && now - other_node.heard_at <= silent_node_timeout &&
        now - holding->second.reported_at <= holding_lifetime) {
      count += holding->second.count;
    }
  }
  return count;
}

UsageCounts::Clock::duration UsageCounts::charge(const std::string& spender, Rate rate,
                                                 Clock::time_point now) {
  if (allowances_.size() > 2 * size_after_sweep_) {
    std::erase_if(allowances_, [&](const auto& entry) { return entry.second.is_whole(now); });
    size_after_sweep_ = allowances_.size();
  }
  Allowance& allowance = allowances_[spender];
  const Clock::duration wait = allowance.wait(rate, now);
  if (wait == Clock::duration::zero()) {
    allowance.spend(rate, now);
  }
  return wait;
}

// Names that sort last are sent last and dropped first. The site's names begin with "web".
void UsageCounts::note_spending(const std::string& spender, Rate rate) {
  ++unsent_spending_.try_emplace(spender, Spending{rate}).first->second.count;
  if (unsent_spending_.size() > most_unsent_counts) {
    unsent_spending_.erase(std::prev(unsent_spending_.end()));
  }
}

void UsageCounts::note_change(const std::string& place) {
  unsent_places_.insert(place);
  if (unsent_places_.size() > most_unsent_counts) {
    unsent_places_.erase(std::prev(unsent_places_.end()));
  }
}

}  // namespace gloam::daemon
