#include "daemon/transports/telnet/telnet_connection.hpp"

#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <span>

// After <cstddef>, which it needs and does not include.
#include <libtelnet.h>

namespace gloam::daemon {
namespace {

using namespace std::chrono_literals;

// Echoing, and no go-aheads, is what puts a client into character mode.
constexpr auto telnet_options = std::to_array<telnet_telopt_t>({
    {TELNET_TELOPT_ECHO, TELNET_WILL, TELNET_DONT},
    {TELNET_TELOPT_SGA, TELNET_WILL, TELNET_DO},
    {TELNET_TELOPT_BINARY, TELNET_WILL, TELNET_DO},
    {TELNET_TELOPT_NAWS, TELNET_WONT, TELNET_DO},
    {TELNET_TELOPT_TTYPE, TELNET_WONT, TELNET_DO},
    {TELNET_TELOPT_NEW_ENVIRON, TELNET_WONT, TELNET_DO},
    {-1, 0, 0},
});

// Far above what screens need: only a client that asks and never reads gets here.
constexpr std::size_t most_outbox_bytes = 8 * 1024 * 1024;

}  // namespace

TelnetConnection::TelnetConnection(Loop& loop, const Answer& answer, Arrival arrival,
                                   Task on_closed)
    : loop_(loop),
      answer_(answer),
      arrival_(std::move(arrival)),
      on_closed_(std::move(on_closed)),
      watch_(loop, arrival_.socket.get()),
      timer_(loop),
      telnet_(telnet_init(
                  telnet_options.data(),
                  [](telnet_t*, telnet_event_t* event, void* self) {
                    static_cast<TelnetConnection*>(self)->on_event(*event);
                  },
                  0, this),
              telnet_free),
      caller_{.peer = arrival_.peer, .terminal = TerminalKind{}} {
  for (const auto& [option, ours, theirs] : telnet_options) {
    if (ours == TELNET_WILL) {
      telnet_negotiate(telnet_.get(), TELNET_WILL, option);
    }
    if (theirs == TELNET_DO) {
      telnet_negotiate(telnet_.get(), TELNET_DO, option);
    }
  }
  timer_.start(1500ms, [this] { start(); });
  watch_.when_readable([this] { receive(); });
}

void TelnetConnection::on_event(const telnet_event_t& event) {
  switch (event.type) {
    case TELNET_EV_DATA:
      if (!is_broken_ && !is_closing_ && inbox_.size() <= most_unread_bytes) {
        inbox_.append(event.data.buffer, event.data.size);
      }
      break;
    case TELNET_EV_SEND:
      outbox_.append(event.data.buffer, event.data.size);
      flush_soon();
      break;
    case TELNET_EV_TTYPE:
      if (event.ttype.cmd == TELNET_TTYPE_IS && std::exchange(awaits_name_, false)) {
        caller_.terminal->name = safe_terminal_name(event.ttype.name);
      }
      break;
    case TELNET_EV_ENVIRON:
      awaits_environment_ = false;
      for (const auto& variable : std::span(event.environ.values, event.environ.size)) {
        note_variable(variable.var, variable.value != nullptr ? variable.value : "");
      }
      break;
    case TELNET_EV_COMPRESS:  // libtelnet starts to inflate even though that was never agreed
    case TELNET_EV_ERROR:
      is_broken_ = true;
      break;
    default:
      on_negotiation(event);
  }
}

void TelnetConnection::on_negotiation(const telnet_event_t& event) {
  if (event.type == TELNET_EV_SUBNEGOTIATION && event.sub.telopt == TELNET_TELOPT_NAWS &&
      event.sub.size == 4) {
    const auto* const bytes = reinterpret_cast<const unsigned char*>(event.sub.buffer);
    caller_.terminal->size =
        protocol::drawable_size(bytes[0] * 256 + bytes[1], bytes[2] * 256 + bytes[3]);
    awaits_size_ = false;
    has_new_size_ = true;
  } else if (event.type == TELNET_EV_WILL && event.neg.telopt == TELNET_TELOPT_TTYPE) {
    telnet_ttype_send(telnet_.get());
  } else if (event.type == TELNET_EV_WILL && event.neg.telopt == TELNET_TELOPT_NEW_ENVIRON) {
    // With no names, a client sends all that it is willing to. libtelnet's own helper for this
    // leaves out the command.
    const char request = TELNET_ENVIRON_SEND;
    telnet_subnegotiation(telnet_.get(), TELNET_TELOPT_NEW_ENVIRON, &request, 1);
  } else if (event.type == TELNET_EV_WONT) {
    awaits_name_ = awaits_name_ && event.neg.telopt != TELNET_TELOPT_TTYPE;
    awaits_size_ = awaits_size_ && event.neg.telopt != TELNET_TELOPT_NAWS;
    awaits_environment_ = awaits_environment_ && event.neg.telopt != TELNET_TELOPT_NEW_ENVIRON;
  }
}

void TelnetConnection::note_variable(std::string_view name, std::string_view value) {
  if (name == "USER" || name == "DGLAUTH") {
    caller_.note_automatic_login(value);
  } else if (name == "LANG" || name == "LC_ALL" || name == "LC_CTYPE") {
    caller_.terminal->has_unicode = wants_unicode(value, "", "");
  }
}

void TelnetConnection::receive() {
  std::array<char, 4096> bytes;
  const ssize_t count = recv(arrival_.socket.get(), bytes.data(), bytes.size(), 0);
  if (count > 0) {
    telnet_recv(telnet_.get(), bytes.data(), count);
  }
  if (is_broken_ || outbox_.size() > most_outbox_bytes || (count < 0 && errno != EAGAIN)) {
    drop();
    return;
  }
  // A script may close its half and still read, so its keys are played out first.
  has_seen_end_ = count == 0;
  if (!has_seen_end_) {
    watch_.when_readable([this] { receive(); });
  }
  if (inbox_.size() > most_unread_bytes) {
    user_.reset();
    close(2, flood_message);
  }
  if (has_seen_end_ || !(awaits_name_ || awaits_size_ || awaits_environment_)) {
    start();
  }
  if (user_ && std::exchange(has_new_size_, false)) {
    user_->on_resize(caller_.terminal->size);
  }
  if (user_) {
    user_->on_input();
  }
}

void TelnetConnection::start() {
  if (!std::exchange(has_started_, true) && !is_closing_) {
    has_new_size_ = false;
    user_ = answer_(*this, caller_);
  }
}

std::string TelnetConnection::read(std::size_t most) {
  std::string bytes = inbox_.substr(0, most);
  inbox_.erase(0, bytes.size());
  return bytes;
}

void TelnetConnection::write(std::string_view bytes) {
  if (!is_closing_) {
    telnet_send(telnet_.get(), bytes.data(), bytes.size());
  }
}

void TelnetConnection::close(int /*exit_status*/, std::string_view complaint) {
  write(complaint);
  if (!std::exchange(is_closing_, true)) {
    timer_.start(5s, [this] { drop(); });
    flush_soon();
  }
}

void TelnetConnection::flush_soon() {
  if (!std::exchange(is_flush_due_, true)) {
    loop_.post(lifetime_.guard([this] { flush(); }));
  }
}

void TelnetConnection::flush() {
  const ssize_t count = send(arrival_.socket.get(), outbox_.data(), outbox_.size(), MSG_NOSIGNAL);
  if (count < 0 && errno != EAGAIN) {
    drop();
    return;
  }
  outbox_.erase(0, std::max<ssize_t>(count, 0));
  if (!outbox_.empty()) {
    watch_.when_writable([this] { flush(); });
    return;
  }
  is_flush_due_ = false;
  outbox_.shrink_to_fit();
  if (is_closing_) {
    // Closing with input unread would reset the line, and the last words could be lost.
    shutdown(arrival_.socket.get(), SHUT_WR);
    timer_.start(has_seen_end_ ? 0ms : 200ms, [this] { drop(); });
  } else if (user_) {
    user_->on_drained();
  }
}

void TelnetConnection::drop() const { Task{on_closed_}(); }

}  // namespace gloam::daemon
