#include "daemon/guests/hosting/guest_sitting.hpp"

#include "game/protocol/terminal/screen_difference.hpp"

namespace gloam::daemon {

GuestSitting::GuestSitting(Loop& loop, std::shared_ptr<FolderLock> folder_lock,
                           std::shared_ptr<ScreenFeed> feed, const std::vector<std::string>& words,
                           Terms terms, std::function<void(const ChildProcess::End&)> on_exit)
    : folder_lock_(std::move(folder_lock)),
      feed_(std::move(feed)),
      terms_(terms),
      grace_timer_(loop),
      mirror_timer_(loop),
      keeper_connection_(
          loop, words, folder_lock_->mirror->sandbox_end(),
          {.on_frame = [this](const std::string& difference) { on_frame(difference); },
           .on_end =
               [this, on_exit = std::move(on_exit)](const ChildProcess::End& end) {
                 is_running_ = false;
                 set_presence(Presence::over);
                 folder_lock_->mirror->let_finish();
                 await_mirror([on_exit, end] { on_exit(end); },
                              std::chrono::steady_clock::now() + std::chrono::seconds(10));
               }}) {
  await_player();
}

void GuestSitting::attach(Player& player, protocol::Size size) {
  part({"Another login has taken over your game."});
  player_ = &player;
  grace_timer_.cancel();
  set_presence(Presence::playing);
  feed_->note_move();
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
    set_presence(Presence::left);
    grace_timer_.start(terms_.grace, [this] { hang_up("its player had left"); });
  }
}

// This polls on the loop, since waiting for a mirror on a full disk would tie up a worker.
void GuestSitting::await_mirror(const Task& then, std::chrono::steady_clock::time_point deadline) {
  if (folder_lock_->mirror->has_ended() || std::chrono::steady_clock::now() > deadline) {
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
  feed_->note_move();
  keeper_connection_.press(input);
}

void GuestSitting::hang_up(const std::string& cause) {
  // The keeper enforces `save_time` itself. The margin is for a keeper that fails to.
  constexpr std::chrono::seconds margin{3};
  if (std::exchange(is_running_, false)) {
    hang_up_cause_ = cause;
    keeper_connection_.hang_up(terms_.save_time + margin);
  }
}

std::shared_ptr<FolderLock> GuestSitting::release_folder_lock() {
  return std::make_shared<FolderLock>(FolderLock{
      folder_lock_->key, id(), std::move(folder_lock_->lock), std::move(folder_lock_->mirror)});
}

void GuestSitting::part(const Ending& ending) {
  if (Player* const player = std::exchange(player_, nullptr)) {
    player->on_sitting_left(ending);
  }
}

void GuestSitting::set_presence(Presence presence) {
  feed_->set_presence(presence);
  urgent_version_ = ++version_;
}

void GuestSitting::on_frame(const std::string& difference) {
  feed_->change_screen(difference);
  ++version_;
  if (player_ != nullptr) {
    player_->on_screen();
  }
  if (terms_.is_recorded) {
    recorder_.add(
        std::chrono::floor<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start_),
        feed_->screen(), difference);
    gather_chunks(false);
  }
}

std::optional<sql::ShownScreen> GuestSitting::unpublished_screen(bool is_time) const {
  if (version_ == shown_version_ ||
      !(is_time || urgent_version_ > shown_version_ || feed_->is_watched_elsewhere())) {
    return std::nullopt;
  }
  const protocol::Screen& screen = feed_->screen();
  return sql::ShownScreen{id(), version_,
                          protocol::encode_difference(protocol::Screen(screen.size()), screen),
                          feed_->presence() == Presence::playing, feed_->idle_seconds()};
}

void GuestSitting::gather_chunks(bool takes_open) {
  constexpr std::size_t most_unstored = 16;
  for (sql::RecordingChunk& chunk : recorder_.take(takes_open)) {
    const int number = chunk.number;
    unstored_[number] = std::move(chunk);
    if (unstored_.size() > most_unstored) {
      unstored_.erase(unstored_.begin());
    }
  }
}

std::vector<sql::RecordingChunk> GuestSitting::unstored_chunks(bool takes_open) {
  gather_chunks(takes_open);
  std::vector<sql::RecordingChunk> chunks;
  chunks.reserve(unstored_.size());
  for (const auto& [number, chunk] : unstored_) {
    chunks.push_back(chunk);
  }
  return chunks;
}

void GuestSitting::on_chunk_stored(const sql::RecordingChunk& chunk) {
  if (const auto found = unstored_.find(chunk.number);
      found != unstored_.end() && found->second.frame_count == chunk.frame_count) {
    unstored_.erase(found);
  }
}

}  // namespace gloam::daemon
