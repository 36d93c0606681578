#include "daemon/connections/messages/connection_messages.hpp"

#include "game/protocol/wire/bytes.hpp"
#include "game/protocol/wire/messages.hpp"

namespace gloam::daemon {
namespace {

constexpr std::uint64_t longest_list = 4;

void write_texts(protocol::Writer& out, const std::vector<std::string>& texts) {
  out.number(texts.size());
  for (const std::string& text : texts) {
    out.text(text);
  }
}

std::vector<std::string> read_texts(protocol::Reader& in) {
  std::vector<std::string> texts(in.number(longest_list));
  for (std::string& text : texts) {
    text = in.text();
  }
  return texts;
}

}  // namespace

std::string ConnectionStart::encode() const {
  protocol::Writer out;
  out.byte(static_cast<std::uint8_t>(protocol));
  out.text(banner);
  write_texts(out, visitor_logins);
  write_texts(out, public_host_keys);
  return out.take();
}

ConnectionStart ConnectionStart::decode(std::string_view bytes) {
  protocol::Reader in(bytes);
  return {static_cast<ClientProtocol>(in.byte()), std::string(in.text()), read_texts(in),
          read_texts(in)};
}

std::string ConnectionMessage::framed() const {
  protocol::Writer out;
  out.byte(static_cast<std::uint8_t>(kind));
  out.number(link);
  out.number(numbers.size());
  for (const std::uint32_t number : numbers) {
    out.number(number);
  }
  write_texts(out, texts);
  protocol::Writer frame;
  frame.word(static_cast<std::uint32_t>(out.bytes().size()));
  frame.raw(out.bytes());
  return frame.take();
}

std::optional<ConnectionMessage> ConnectionMessage::take_from(std::string& buffer) {
  if (buffer.size() >= 4 && protocol::Reader(buffer).word() > most_connection_message_bytes) {
    throw protocol::FormatError("a message is larger than 64 KiB");
  }
  const auto payload = protocol::take_frame(buffer);
  if (!payload) {
    return std::nullopt;
  }
  protocol::Reader in(*payload);
  ConnectionMessage message{static_cast<Kind>(in.byte()), in.number32()};
  message.numbers.resize(in.number(longest_list));
  for (std::uint32_t& number : message.numbers) {
    number = in.number32();
  }
  message.texts = read_texts(in);
  if (!in.empty()) {
    throw protocol::FormatError("a message has bytes after its end");
  }
  return message;
}

}  // namespace gloam::daemon
