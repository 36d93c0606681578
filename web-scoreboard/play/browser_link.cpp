#include "web-scoreboard/play/browser_link.hpp"

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"

namespace gloam::web {

BrowserLink::BrowserLink(std::shared_ptr<BrowserPipe> pipe, daemon::Task on_dropped)
    : pipe_(std::move(pipe)), on_dropped_(std::move(on_dropped)) {
  pipe_->on_events([this] { handle_events(); });
}

BrowserLink::~BrowserLink() { pipe_->on_events(nullptr); }

void BrowserLink::admit(daemon::Limiter& limiter, const daemon::LinkUserFactory& answer,
                        const daemon::Caller& caller) {
  try {
    ticket_ = limiter.admit_connection(caller.peer);
    user_ = answer(*this, caller);
  } catch (const std::exception&) {
    close(1, "gloam: " + daemon::failure_from(std::current_exception()).message + "\r\n");
  }
}

// The terminal shows the whole complaint, and the page shows as much as fits in a close reason.
void BrowserLink::close(int /*exit_status*/, std::string_view complaint) {
  write(complaint);
  constexpr std::string_view speaker = "gloam: ";
  const std::string words(daemon::trimmed(complaint));
  const std::string reason = words.substr(words.starts_with(speaker) ? speaker.size() : 0);
  pipe_->close(reason.empty() || reason.ends_with('.') ? reason : daemon::as_sentence(reason));
}

void BrowserLink::handle_events() {
  const BrowserPipe::Events events = pipe_->take_events();
  try {
    tell_user(events);
  } catch (const std::exception&) {
    user_.reset();
    close(2, "gloam: " + daemon::failure_from(std::current_exception()).message + "\r\n");
  }
  // The drop is handled last, so that the keys that came before it count.
  if (events.is_dropped) {
    daemon::Task{on_dropped_}();
  }
}

void BrowserLink::tell_user(const BrowserPipe::Events& events) {
  if (events.is_flooded) {
    user_.reset();
    close(2, daemon::flood_message);
  }
  if (!user_) {
    return;
  }
  if (events.has_drained && backlog() == 0) {
    user_->on_drained();
  }
  if (events.size) {
    user_->on_resize(*events.size);
  }
  if (events.has_input) {
    user_->on_input();
  }
}

}  // namespace gloam::web
