#include "daemon/guests/hosting/guest_sitting.hpp"

#include "game/protocol/terminal/screen_difference.hpp"

namespace gloam::daemon {

GuestSitting::GuestSitting(Loop& loop, std::shared_ptr<Tenancy> tenancy,
                           std::shared_ptr<GuestStage> stage, const std::vector<std::string>& words,
                           Terms terms, std::function<void(const JailedProcess::End&)> on_exit)
    : tenancy_(std::move(tenancy)),
      stage_(std::move(stage)),
      terms_(terms),
      grace_timer_(loop),
      mirror_timer_(loop),
      line_(loop, words, tenancy_->mirror->sandbox_end(),
            {.on_frame = [this](const std::string& difference) { on_frame(difference); },
             .on_end =
                 [this, on_exit = std::move(on_exit)](const JailedProcess::End& end) {
                   is_running_ = false;
                   set_scene(Stage::Scene::over);
                   tenancy_->mirror->let_finish();
                   await_mirror([on_exit, end] { on_exit(end); },
                                std::chrono::steady_clock::now() + std::chrono::seconds(10));
                 }}) {
  await_player();
}

void GuestSitting::attach(Player& player, protocol::Size size) {
  part({"Another login has taken over your game."});
  player_ = &player;
  grace_timer_.cancel();
  set_scene(Stage::Scene::playing);
  stage_->note_move();
  resize(size);
}

void GuestSitting::detach(const Player& player) {
  if (player_ == &player) {
    player_ = nullptr;
    await_player();
  }
}

void GuestSitting::await_player() {
  if (is_running_) {
    set_scene(Stage::Scene::left);
    grace_timer_.start(terms_.grace, [this] { hang_up("its player had left"); });
  }
}

// On the loop, since a mirror that has no room on the disk would keep a worker from everybody else.
void GuestSitting::await_mirror(const Task& then, std::chrono::steady_clock::time_point deadline) {
  if (tenancy_->mirror->has_ended() || std::chrono::steady_clock::now() > deadline) {
    then();
    return;
  }
  mirror_timer_.start(std::chrono::milliseconds(10),
                      [this, then, deadline] { await_mirror(then, deadline); });
}

void GuestSitting::end_grace() {
  terms_.grace = {};
  if (player_ == nullptr) {
    await_player();
  }
}

void GuestSitting::press(const Input& input) {
  stage_->note_move();
  line_.press(input);
}

void GuestSitting::hang_up(const std::string& cause) {
  // The keeper keeps the time itself. This is for one that does not.
  constexpr std::chrono::seconds margin{3};
  if (std::exchange(is_running_, false)) {
    hang_up_cause_ = cause;
    line_.hang_up(terms_.save_time + margin);
  }
}

std::shared_ptr<Tenancy> GuestSitting::give_up_tenancy() {
  return std::make_shared<Tenancy>(
      Tenancy{tenancy_->key, id(), std::move(tenancy_->lock), std::move(tenancy_->mirror)});
}

void GuestSitting::part(const Ending& ending) {
  if (Player* const player = std::exchange(player_, nullptr)) {
    player->on_parted(ending);
  }
}

void GuestSitting::set_scene(Stage::Scene scene) {
  stage_->set_scene(scene);
  urgent_version_ = ++version_;
}

void GuestSitting::on_frame(const std::string& difference) {
  stage_->change_screen(difference);
  ++version_;
  if (player_ != nullptr) {
    player_->on_screen();
  }
  if (terms_.is_recorded) {
    recorder_.add(
        std::chrono::floor<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start_),
        stage_->screen(), difference);
    gather_reels(false);
  }
}

std::optional<sql::ShownScreen> GuestSitting::unshown_screen(bool is_time) const {
  if (version_ == shown_version_ ||
      !(is_time || urgent_version_ > shown_version_ || stage_->is_watched_elsewhere())) {
    return std::nullopt;
  }
  const protocol::Screen& screen = stage_->screen();
  return sql::ShownScreen{id(), version_,
                          protocol::encode_difference(protocol::Screen(screen.size()), screen),
                          stage_->scene() == Stage::Scene::playing, stage_->idle_seconds()};
}

void GuestSitting::gather_reels(bool takes_open) {
  constexpr std::size_t most_unstored = 16;
  for (sql::Reel& reel : recorder_.take(takes_open)) {
    const int number = reel.number;
    unstored_[number] = std::move(reel);
    if (unstored_.size() > most_unstored) {
      unstored_.erase(unstored_.begin());
    }
  }
}

std::vector<sql::Reel> GuestSitting::unstored_reels(bool takes_open) {
  gather_reels(takes_open);
  std::vector<sql::Reel> reels;
  reels.reserve(unstored_.size());
  for (const auto& [number, reel] : unstored_) {
    reels.push_back(reel);
  }
  return reels;
}

void GuestSitting::on_reel_stored(const sql::Reel& reel) {
  if (const auto found = unstored_.find(reel.number);
      found != unstored_.end() && found->second.frame_count == reel.frame_count) {
    unstored_.erase(found);
  }
}

}  // namespace gloam::daemon
