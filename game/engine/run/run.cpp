#include "game/engine/run/run.hpp"

#include <algorithm>
#include <utility>

namespace gloam::engine {
namespace {

using protocol::Event;
using protocol::EventKind;

bool is_step(const Event& event) {
  return event.kind == EventKind::key || event.kind == EventKind::time_out;
}

}  // namespace

void Run::apply(const Event& event) {
  was_step_last_ = is_step(event) && !game_.has_ended();
  switch (event.kind) {
    case EventKind::key:
    case EventKind::time_out:
    case EventKind::options:
    case EventKind::forced_end:
    case EventKind::lantern:
    case EventKind::party:
    case EventKind::halt:
      play(event);
      break;
    case EventKind::attach:
    case EventKind::detach:
      // Only in a party does it matter to the rules who is there.
      game_.party_size() > 1 ? play(event) : game_.apply(event);
      break;
    case EventKind::checkpoint:
      check(event);
      break;
    default:
      if (!protocol::is_safe_to_skip(event.kind)) {
        disagree("its kind, " + std::to_string(static_cast<int>(event.kind)) +
                 ", is unknown to these rules");
      }
  }
  ++events_;
}

void Run::play(const Event& event) {
  if (game_.has_ended()) {
    return;
  }
  game_.apply(event);
  for (protocol::Fields& milestone : game_.take_milestones()) {
    milestone.set("event", events_);
    milestones_.push_back(std::move(milestone));
  }

  protocol::Writer input;
  input.byte(static_cast<std::uint8_t>(event.kind));
  input.byte(event.seat);
  input.number(event.value);
  input.text(event.data);
  input_since_chain_ += input.bytes();

  keys_ += event.kind == EventKind::key ? 1 : 0;
  if (is_step(event) && ++steps_ % keys_per_checkpoint == 0) {
    constexpr std::size_t checkpoint_bytes = 8;
    chain_ = chained_hash();
    input_since_chain_.clear();
    untaken_ = {events_, std::string(protocol::view(chain_).substr(0, checkpoint_bytes))};
    recent_[steps_ / keys_per_checkpoint % recent_.size()] = *untaken_;
  }
}

void Run::check(const Event& checkpoint) {
  const protocol::Checkpoint claimed{static_cast<std::uint32_t>(events_ - checkpoint.value),
                                     checkpoint.data};
  if (checkpoint.value > events_ || claimed.hash.empty()) {
    disagree("the checkpoint names no earlier event");
  } else if (std::ranges::find(recent_, claimed) == recent_.end()) {
    disagree("the checkpoint does not match the state after event " +
             std::to_string(claimed.event) + ", so the fault lies in events " +
             std::to_string(agreed_events_) + " to " + std::to_string(claimed.event) +
             (agreed_events_ == 0 ? " or in the seed" : ""));
  } else {
    agreed_events_ = claimed.event + 1;
  }
}

void Run::disagree(std::string reason) {
  if (!disagreement_) {
    disagreement_ = {events_, std::move(reason)};
  }
}

protocol::Bytes32 Run::chained_hash() const {
  return protocol::digest_parts(
      {"gloam state", protocol::view(chain_), input_since_chain_, protocol::view(game_.hash())});
}

protocol::Fields Run::status(std::optional<int> seat) const {
  protocol::Fields status = game_.status(seat);
  if (seat && game_.party_size() > 1) {
    const ui::Wait wait = game_.wait(*seat);
    status.set("wait", static_cast<std::int64_t>(wait.number));
    status.set("wait_seconds", wait.seconds);
    status.set("waiting", wait.is_waiting ? 1 : 0);
    status.set("halted", wait.is_halted ? 1 : 0);
    status.set("halts_left", wait.halts_left);
  }
  status.set("keys", keys_);
  status.set("events", events_);
  return status;
}

int Run::animation_frames(int seat) const {
  return was_step_last_ ? std::max(game_.animation_frames(seat), 0) : 0;
}

protocol::Ending Run::ending() const {
  auto [result, dump] = game_.ending();
  result.set("keys", keys_);
  result.set("hash", protocol::to_hex(chained_hash()));
  result.set("dump_hash", protocol::to_hex(protocol::digest(dump)));
  return {.result = std::move(result), .dump = std::move(dump)};
}

std::optional<protocol::Checkpoint> Run::take_checkpoint() { return std::exchange(untaken_, {}); }

std::vector<protocol::Fields> Run::take_milestones() { return std::exchange(milestones_, {}); }

}  // namespace gloam::engine
