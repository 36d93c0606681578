#include "daemon/connections/server/allowed_messages.hpp"

#include <algorithm>
#include <array>

#include "game/protocol/wire/bytes.hpp"

namespace gloam::daemon {
namespace {

struct AllowedMessage {
  ConnectionMessage::Kind kind;
  /// It is allowed in these two phases and those between them.
  ConnectionPhase first;
  ConnectionPhase last;
  std::size_t numbers;
  std::size_t texts;
  bool is_question;
};

constexpr auto allowed_messages = [] {
  using enum ConnectionMessage::Kind;
  using enum ConnectionPhase;
  return std::to_array<AllowedMessage>({
      {spend_time, exchanging_keys, serving_one_link, 0, 0, true},
      {sign, exchanging_keys, serving_ssh, 1, 1, true},
      {try_password, logging_in, logging_in, 0, 2, true},
      {offer_key, logging_in, logging_in, 0, 2, true},
      {prove_key, logging_in, logging_in, 0, 4, true},
      {enter_as_visitor, logging_in, logging_in, 0, 0, false},
      {open, serving_ssh, serving_one_link, 4, 3, false},
      {input, serving_ssh, serving_one_link, 2, 1, false},
      {resize, serving_ssh, serving_one_link, 2, 0, false},
      {sent, serving_ssh, serving_one_link, 1, 0, false},
      {closed, serving_ssh, serving_ssh, 0, 0, false},
  });
}();

}  // namespace

bool check_allowed(const ConnectionMessage& message, ConnectionPhase phase) {
  const auto* const rule = std::ranges::find(allowed_messages, message.kind, &AllowedMessage::kind);
  if (rule == allowed_messages.end() || phase < rule->first || phase > rule->last ||
      message.numbers.size() != rule->numbers || message.texts.size() != rule->texts) {
    throw protocol::FormatError("it sent a message of kind " +
                                std::to_string(static_cast<int>(message.kind)) +
                                " that is not allowed");
  }
  return rule->is_question;
}

}  // namespace gloam::daemon
