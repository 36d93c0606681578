#include "tests/fuzz/targets/rigs/scripted_link.hpp"

#include <utility>

namespace gloam::fuzz {

ScriptedLink::ScriptedLink(daemon::Loop& loop, std::string script, Afterwards afterwards,
                           std::function<void(bool)> done)
    : loop_(loop), script_(std::move(script)), afterwards_(afterwards), done_(std::move(done)) {}

void ScriptedLink::call(const daemon::LinkUserFactory& answer, const daemon::Caller& caller) {
  user_ = answer(*this, caller);
}

std::string ScriptedLink::read(std::size_t /*most*/) {
  if (inbox_.empty() && !std::exchange(is_step_due_, true)) {
    loop_.post(lifetime_.guard([this] { take_step(); }));
  }
  return std::exchange(inbox_, {});
}

void ScriptedLink::take_step() {
  if (!done_ || !user_ || has_ended_) {
    return;
  }
  if (script_.empty() && afterwards_ == Afterwards::stays) {
    finish();
    return;
  }
  is_step_due_ = false;
  if (script_.size() >= 3 && script_.front() == resize_mark) {
    user_->on_resize(protocol::drawable_size(script_[1] & 0x7f, script_[2] & 0x3f));
    script_.erase(0, 3);
  } else {
    has_ended_ = script_.empty();
    inbox_ = script_.substr(0, 1);
    script_.erase(0, 1);
  }
  user_->on_input();
}

void ScriptedLink::close(int /*exit_status*/, std::string_view /*complaint*/) { finish(); }

void ScriptedLink::finish() {
  if (const auto done = std::exchange(done_, nullptr)) {
    done(!has_ended_);
  }
}

}  // namespace gloam::fuzz
