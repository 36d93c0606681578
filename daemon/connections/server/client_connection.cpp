#include "daemon/connections/server/client_connection.hpp"

#include <algorithm>
#include <utility>

#include "daemon/base/system/logging.hpp"
#include "game/protocol/wire/bytes.hpp"
#include "game/protocol/wire/crypto.hpp"

namespace gloam::daemon {

ClientConnection::ClientConnection(const ConnectionContext& context, ClientProtocol protocol,
                                   AcceptedConnection arrival, bool is_encrypted, Task on_closed)
    : context_(context),
      protocol_(protocol),
      arrival_(std::move(arrival)),
      phase_(protocol == ClientProtocol::ssh ? ConnectionPhase::exchanging_keys
                                             : ConnectionPhase::serving_one_link),
      on_closed_(std::move(on_closed)),
      loop_share_(context.limiter.loop_share(arrival_.peer)),
      banner_("Gloam " + protocol::to_hex(protocol::random_bytes32()).substr(0, 32)),
      login_(context.workers, context.limiter,
             {.peer = arrival_.peer, .is_encrypted = is_encrypted},
             [this](LoginVerdict verdict, const std::string& reason) { answer(reason, verdict); }),
      deadline_(context.workers.loop()),
      share_timer_(context.workers.loop()),
      audit_timer_(context.workers.loop()) {
  if (protocol == ClientProtocol::browser) {
    channel_.emplace(context.workers.loop(), std::move(arrival_.socket),
                     [this] { take_turn(true); });
  }
  update_deadline();
  wake();
}

bool ClientConnection::bar_channels(const std::string& name) {
  const auto& account = login_.caller().account;
  if (!account || account->name != name) {
    return false;
  }
  if (!std::exchange(is_barred_, true)) {
    channel_->unsent() += ConnectionMessage{ConnectionMessage::Kind::bar}.framed();
    wake();
  }
  return true;
}

void ClientConnection::revoke_login(const std::string& name) {
  if (bar_channels(name) && !std::exchange(is_revoked_, true)) {
    deadline_.start(std::chrono::seconds(3), [this] { close(); });
  }
}

void ClientConnection::take_turn(bool is_channel_ready) {
  if (is_awaiting_share_) {
    return;
  }
  if (const auto wait = loop_share_->wait(); wait.count() > 0) {
    is_awaiting_share_ = true;
    share_timer_.start(wait, [this] {
      is_awaiting_share_ = false;
      take_turn(true);
    });
    return;
  }
  const std::shared_ptr<LoopShare> share = loop_share_;  // `close` destroys this.
  const LoopShare::Charge charge(*share);
  try {
    if (serve(is_channel_ready)) {
      return;
    }
  } catch (const std::exception& error) {
    log_warning("the process of a connection from " + arrival_.peer.text() +
                " was ended: " + error.what());
  }
  close();
}

bool ClientConnection::serve(bool is_channel_ready) {
  if (!channel_) {
    start_process();
  } else if (is_channel_ready && !has_whole_messages_ && !channel_->receive()) {
    return false;
  }
  // What the messages cause is sent below, so they post no other turn.
  const bool was_due = std::exchange(is_turn_due_, true);
  has_whole_messages_ = !handle_messages();
  is_turn_due_ = was_due;
  for (auto& [id, link] : links_) {
    link.flush(channel_->unsent());
  }
  channel_->send();
  update_deadline();
  if (has_whole_messages_) {
    wake();
  } else {
    channel_->await_more();
  }
  return true;
}

// A new process costs about this much before it first reports its time.
void ClientConnection::start_process() {
  loop_share_->spend(std::chrono::milliseconds(2), LoopShare::Clock::now());
  channel_.emplace(
      context_.workers.loop(), context_.starter, std::move(arrival_.socket),
      ConnectionStart{protocol(), banner_, context_.visitor_logins, context_.signer.public_keys()},
      [this] { take_turn(true); });
  audit_time();
}

void ClientConnection::audit_time() {
  constexpr std::chrono::milliseconds most_unreported{500};
  if (channel_->processor_time() > reported_time_ + most_unreported) {
    log_warning("the process of a connection from " + arrival_.peer.text() +
                " was ended: it used time that it did not report");
    close();
  } else {
    audit_timer_.start(std::chrono::seconds(5), [this] { audit_time(); });
  }
}

bool ClientConnection::handle_messages() {
  constexpr int most_in_one_turn = 32;
  for (int count = 0; count < most_in_one_turn; ++count) {
    if (owes_answer_ && channel_->has_unread()) {
      throw protocol::FormatError("it did not wait for an answer");
    }
    const auto message = channel_->take();
    if (!message) {
      return true;
    }
    owes_answer_ = check_allowed(*message, phase_);
    if (!owes_answer_ || !channel_->has_unread()) {
      handle(*message);
    }
  }
  return false;
}

void ClientConnection::handle(const ConnectionMessage& message) {
  using Kind = ConnectionMessage::Kind;
  switch (message.kind) {
    case Kind::spend_time:
      reported_time_ += std::chrono::milliseconds(time_slice_ms);
      loop_share_->spend(std::chrono::milliseconds(time_slice_ms), LoopShare::Clock::now());
      answer("");
      break;
    case Kind::sign:
      sign(message);
      break;
    case Kind::try_password:
    case Kind::offer_key:
    case Kind::prove_key:
      login_.check(message, session_id_);
      break;
    case Kind::enter_as_visitor:
      phase_ = ConnectionPhase::serving_ssh;
      break;
    case Kind::open:
      open_link(message);
      break;
    default:
      if (const auto link = links_.find(message.link); link == links_.end()) {
        throw protocol::FormatError("it named a link that is not open");
      } else if (message.kind == Kind::closed) {
        links_.erase(link);
      } else {
        link->second.hear(message);
        if (message.kind == Kind::sent && deadline_kind_ == Deadline::to_finish) {
          deadline_kind_.reset();  // A slow download that moves gets its time anew.
        }
      }
  }
}

void ClientConnection::sign(const ConnectionMessage& request) {
  constexpr std::uint32_t sha512_bytes = 64;
  const HostSigner::Signed exchange =
      context_.signer.sign(request.texts[0], banner_, request.numbers[0] == sha512_bytes);
  if (phase_ == ConnectionPhase::exchanging_keys) {
    phase_ = ConnectionPhase::logging_in;
    session_id_ = exchange.hash;
  }
  answer(exchange.signature);
}

void ClientConnection::open_link(const ConnectionMessage& request) {
  if (std::ssize(links_) == (protocol() == ClientProtocol::ssh ? most_links : 1) ||
      links_.contains(request.link)) {
    throw protocol::FormatError("it opened too many links");
  }
  RemoteLink& link =
      links_.try_emplace(request.link, request.link, [this] { wake(); }).first->second;
  if (is_barred_) {
    link.close(1, "gloam: this login is no longer valid; connect again\r\n");
  } else {
    link.open(request, login_.caller(), context_.answer, protocol() == ClientProtocol::browser);
  }
}

void ClientConnection::answer(const std::string& text, LoginVerdict verdict) {
  if (verdict == LoginVerdict::accepted) {
    phase_ = ConnectionPhase::serving_ssh;
  }
  owes_answer_ = false;
  channel_->unsent() += ConnectionMessage{
      .kind = ConnectionMessage::Kind::answer,
      .numbers = {static_cast<std::uint32_t>(verdict)},
      .texts = {text}}.framed();
  wake();
}

// A process may ignore the end of a link, so only a link that the server still serves holds off
// the deadline.
void ClientConnection::update_deadline() {
  Deadline needed = Deadline::to_open;
  for (const auto& [id, link] : links_) {
    if (link.has_user()) {
      needed = std::max(needed, link.is_closed() ? Deadline::to_finish : Deadline::lifted);
    }
  }
  if (is_revoked_ || std::exchange(deadline_kind_, needed) == needed) {
    return;
  }
  // A telnet client that says nothing gets its lobby only after a second and a half.
  const std::chrono::seconds time_to_open(context_.limiter.limits().handshake_seconds +
                                          (protocol() == ClientProtocol::telnet ? 5 : 0));
  if (needed == Deadline::lifted) {
    deadline_.cancel();
  } else {
    deadline_.start(needed == Deadline::to_open ? time_to_open : 5 * time_to_open,
                    [this] { close(); });
  }
}

void ClientConnection::wake() {
  if (!std::exchange(is_turn_due_, true)) {
    context_.workers.loop().post(lifetime_.guard([this] {
      is_turn_due_ = false;
      take_turn(false);
    }));
  }
}

void ClientConnection::close() { Task{on_closed_}(); }

}  // namespace gloam::daemon
