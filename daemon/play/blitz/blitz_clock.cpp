#include "daemon/play/blitz/blitz_clock.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "game/protocol/wire/bytes.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::daemon {
namespace {

constexpr std::array<std::string_view, 3> words_for_then{"playing", "away", "stopped"};

// The player is not charged while the server works. But a flood of keys that take no turn could
// keep it always at work, so only this much of a move's short waits is free. Longer waits are
// outages.
constexpr BlitzTime grace_per_move{1000};
constexpr BlitzTime shortest_outage{250};

/// Takes `wanted` from `store`, and returns the part that it could not cover.
BlitzTime spend_from(BlitzTime& store, BlitzTime wanted) {
  const BlitzTime drawn = std::clamp(wanted, BlitzTime(0), store);
  store -= drawn;
  return wanted - drawn;
}

}  // namespace

std::optional<ClockNote> ClockNote::decode(std::string_view data) {
  protocol::Fields fields;
  try {
    fields = protocol::Fields::decode(data);
  } catch (const protocol::FormatError&) {
    return std::nullopt;
  }
  const auto* const word = std::ranges::find(words_for_then, fields.text("then"));
  if (word == words_for_then.end()) {
    return std::nullopt;
  }
  const auto amount = [&](std::string_view name) {
    constexpr std::int64_t safe_to_add = std::int64_t{1} << 60;
    return std::clamp<std::int64_t>(fields.number(name), 0, safe_to_add);
  };
  return ClockNote{.left = {.move = BlitzTime(amount("move")),
                            .bank = BlitzTime(amount("bank")),
                            .pauses = amount("pauses"),
                            .pause = BlitzTime(amount("pause"))},
                   .turn = amount("turn"),
                   .at = BlitzTime(amount("at")),
                   .then = static_cast<Then>(word - words_for_then.begin())};
}

std::string ClockNote::encode() const {
  protocol::Fields fields;
  for (const auto& [name, amount] :
       std::initializer_list<std::pair<std::string_view, std::int64_t>>{
           {"move", left.move.count()},
           {"bank", left.bank.count()},
           {"pauses", left.pauses},
           {"pause", left.pause.count()},
           {"turn", turn},
           {"at", at.count()}}) {
    if (amount != 0) {
      fields.set(name, amount);
    }
  }
  fields.set("then", words_for_then.at(static_cast<std::size_t>(then)));
  return fields.encode();
}

BlitzClock::BlitzClock(const BlitzRules& rules, const ClockHistory& trail, std::int64_t turn,
                       BlitzTime now)
    : rules_(rules),
      left_{.bank = std::chrono::seconds(rules.bank_seconds), .pauses = rules.pauses},
      turn_(turn),
      now_(now),
      stopped_at_(now) {
  begin_move();
  if (!trail.last_note) {
    return;
  }
  const ClockNote& last = *trail.last_note;
  left_ = last.left;
  BlitzTime since = last.at;
  if (last.turn != turn) {
    begin_move();
    since += trail.logged_since;
  }
  if (last.then == ClockNote::Then::away) {
    charge_absence(now - since);
  } else if (last.then == ClockNote::Then::playing && trail.is_takeover) {
    charge_thinking(now - since);
  }
}

void BlitzClock::advance_to(BlitzTime now) {
  const BlitzTime passed = now - std::exchange(now_, now);
  if (!stopped_at_) {
    thinking_since_ = thinking_since_.value_or(std::pair(now - passed, left_));
    charge_thinking(passed);
  }
}

void BlitzClock::stop() {
  stopped_at_ = stopped_at_.value_or(now_);
  thinking_since_.reset();
}

void BlitzClock::stop_as_of(BlitzTime ago) {
  if (thinking_since_) {
    left_ = thinking_since_->second;
    charge_thinking(now_ - ago - thinking_since_->first);
  }
  stop();
}

void BlitzClock::run(std::int64_t turn) {
  const BlitzTime wait = now_ - std::exchange(stopped_at_, std::nullopt).value_or(now_);
  if (std::exchange(turn_, turn) != turn) {
    begin_move();
  } else if (wait < shortest_outage) {
    charge_thinking(spend_from(grace_, wait));
  }
}

void BlitzClock::begin_move() {
  left_.move = std::chrono::seconds(rules_.move_seconds);
  grace_ = grace_per_move;
  thinking_since_.reset();
}

void BlitzClock::pause() {
  if (!left_.is_paused() && left_.pauses > 0) {
    --left_.pauses;
    left_.pause = std::chrono::seconds(rules_.pause_seconds);
    thinking_since_.reset();
  }
}

void BlitzClock::go_on() {
  left_.pause = {};
  thinking_since_.reset();
}

void BlitzClock::charge_thinking(BlitzTime time) {
  spend_from(left_.bank, spend_from(left_.move, spend_from(left_.pause, time)));
}

void BlitzClock::charge_absence(BlitzTime time) {
  spend_from(left_.move, spend_from(left_.bank, spend_from(left_.pause, time)));
}

}  // namespace gloam::daemon
