#include <algorithm>

#include "daemon/base/system/text.hpp"
#include "daemon/connections/ports/proxy_header.hpp"
#include "daemon/connections/telnet/telnet_protocol.hpp"
#include "daemon/guests/keeper/parts/virtual_terminal.hpp"
#include "daemon/lobby/commands/command_line.hpp"
#include "daemon/terminal/key_decoder.hpp"
#include "game/protocol/terminal/screen_difference.hpp"
#include "tests/fuzz/targets/target.hpp"

namespace gloam::fuzz {
namespace {

using namespace std::string_literals;
using daemon::Input;

std::vector<Input> decode_in_pieces(daemon::KeyDecoder decoder, std::string_view bytes,
                                    std::size_t most) {
  std::vector<Input> inputs;
  const auto take_inputs = [&] {
    while (const auto input = decoder.next()) {
      inputs.push_back(*input);
    }
  };
  while (!bytes.empty()) {
    const std::string_view piece = bytes.substr(0, std::min(most, decoder.room()));
    require(!piece.empty(), "the decoder has room");
    decoder.push(piece);
    bytes.remove_prefix(piece.size());
    take_inputs();
  }
  decoder.stop_waiting();
  take_inputs();
  require(!decoder.is_undecided(), "silence decides everything");
  return inputs;
}

/// The input's parts are a terminal's name and what it sends. It is accepted if that is all UTF-8.
bool feed_keys(std::string_view input) {
  const Inputs parts = split_parts(input, 2);
  const daemon::KeyDecoder decoder(daemon::safe_terminal_name(parts[0]));
  const std::vector<Input> inputs = decode_in_pieces(decoder, parts[1], parts[1].size());
  require(inputs == decode_in_pieces(decoder, parts[1], 1), "packets make no difference");
  for (const Input& each : inputs) {
    if (const auto key = daemon::plain_key(each)) {
      const protocol::Log log{protocol::key_event(*key)};
      require(protocol::decode_events(protocol::encode_events(log)) == log, "a key can be logged");
    }
  }
  return std::ranges::none_of(
      inputs, [](const Input& each) { return std::holds_alternative<daemon::RawByte>(each); });
}

Inputs key_seeds() {
  return {join_parts({"xterm", "a\r\n\x1b[1;5A\x1b[15;2~\x1bOP\x1bOq\x1b[27;5;97~\x1b[27u\u00e9"}),
          join_parts({"linux", "\x1b[[A\x1b[<0;3;4M\x1b[M !!\x1b[$A\x1b[ A\x1b\x1b"}),
          join_parts({"hp2392", "\x1bp\r\x1bh\x1b[" + std::string(40, ';') + "A"})};
}

/// The input is accepted if it answers all of the server's questions.
bool feed_telnet(std::string_view input) {
  daemon::TelnetProtocol whole;
  daemon::TelnetProtocol split;
  std::string typed;
  for (const char byte : input) {
    typed += split.receive({&byte, 1});
  }
  const std::string output = split.take_output();
  require(whole.receive(input) == typed && whole.take_output() == output,
          "packets make no difference");
  require(output.size() <= input.size() + 64, "a client gets little more than it sends");
  const daemon::TerminalKind terminal = whole.terminal();
  require(daemon::safe_terminal_name(terminal.name) == terminal.name &&
              protocol::drawable_size(terminal.size.columns, terminal.size.rows) == terminal.size,
          "the terminal can be used");
  require(daemon::TelnetProtocol().receive(daemon::TelnetProtocol::escaped(input)) == input,
          "data survives escaping");
  return whole.has_answered() && !whole.is_broken();
}

Inputs telnet_seeds() {
  return {
      "\xff\xfd\x01\xff\xfb\x18\xff\xfb\x27\xff\xfa\x1f\x00\x50\x00\x18\xff\xf0"
      "\xff\xfa\x18\x00xterm\xff\xf0\xff\xfa\x27\x00\x00USER\x01n:p\x03LANG\x01x.utf8\xff\xf0q"s,
      "\xff\xfc\x18\xff\xfc\x1f\xff\xfc\x27\xff\xfd\x56\xff\xff\r\n"};
}

bool feed_proxy_header(std::string_view input) {
  std::optional<daemon::ProxyHeader> header;
  try {
    header = daemon::parse_proxy_header(input);
  } catch (const daemon::BadProxyHeader&) {
    return false;
  }
  if (!header) {
    require(input.size() < daemon::most_proxy_header_bytes, "the wait for a header is bounded");
    return false;
  }
  require(header->size <= input.size() &&
              !daemon::parse_proxy_header(input.substr(0, header->size - 1)),
          "a header ends where it says");
  require(!header->client ||
              daemon::Peer::parse(header->client->text()).value().bytes == header->client->bytes,
          "an address survives being written");
  return true;
}

Inputs proxy_header_seeds() {
  const std::string signature = "\r\n\r\n\0\r\nQUIT\n"s;
  return {"PROXY TCP4 192.0.2.1 192.0.2.2 4000 22\r\nSSH", "PROXY TCP6 2001:db8::1 ::1 1 22\r\n",
          "PROXY UNKNOWN\r\n", signature + "\x21\x11\x00\x0c"s + std::string(12, '\x07'),
          signature + "\x21\x21\x00\x28"s + std::string(40, '\x20')};
}

// libssh gives a command as a C string, and the channel refuses a long one.
bool feed_command(std::string_view input) {
  try {
    const daemon::RemoteCommand command = daemon::parse_remote_command(
        std::string(input.substr(0, std::min<std::size_t>(input.find('\0'), 1024))));
    require(command.limit >= 1 && command.limit <= 1000 && command.after_index >= 0,
            "a command's numbers are in range");
    return true;
  } catch (const daemon::UsageError& error) {
    require(daemon::printable(error.what()) == error.what(), "a complaint is printable");
    return false;
  }
}

Inputs command_seeds() {
  return {"play sprint --seed 'two words'", "scores --period=week --limit 5 --json --bots",
          "tournament join cup --word \"a b\" --no-clan", "ledger --after 0x10 -- "};
}

/// The input's parts are the character set, output, a size and more output. It is accepted if the
/// cursor shows.
bool feed_guest_terminal(std::string_view input) {
  const Inputs parts = split_parts(input, 4);
  keeper::VirtualTerminal terminal(
      {40, 12}, parts[0].empty() ? keeper::Charset::utf8 : keeper::Charset::cp437);
  terminal.feed(parts[1]);
  if (parts[2].size() >= 2) {
    terminal.resize({1 + (parts[2][0] & 0x7f), 1 + (parts[2][1] & 0x3f)});
  }
  for (const Input& each : decode_in_pieces(daemon::KeyDecoder(""), parts[2], parts[2].size())) {
    if (const auto* const press = std::get_if<daemon::KeyPress>(&each)) {
      terminal.press(*press);
    } else if (const auto* const mouse = std::get_if<daemon::MouseReport>(&each)) {
      terminal.use_mouse(*mouse);
    }
  }
  terminal.feed(parts[3]);
  protocol::Screen copy({0, 0});
  protocol::apply_difference(copy, protocol::encode_difference(copy, terminal.screen()));
  require(copy == terminal.screen(), "a screen survives encoding");
  return copy.cursor.has_value();
}

Inputs guest_terminal_seeds() {
  return {
      join_parts({"", "\x1b[?25l\x1b[2;9r\x1b[?69h\x1b[3;30s\x1b[4;1;38;5;200m\u6f22e\u0301\x1b[3b",
                  "\x10\x04", "\x1b[2L\x1b[9@\tz\x1b[6n\x1b#6\x1bM\0338\x1b[?25h"}),
      join_parts({"CP437", "\x1b[?25l\x1b[?1049h\x1b[?1002h\x1b(0lqk\x1b(B\xb0\0337",
                  "P\x18\x1b[<0;3;4M\x1b[1;5A", "\x1b]0;x\a\x1b[J\x1b[?25h"})};
}

}  // namespace

std::vector<Target> terminal_targets() {
  return {{"keys", feed_keys, key_seeds},
          {"telnet", feed_telnet, telnet_seeds},
          {"proxy-header", feed_proxy_header, proxy_header_seeds},
          {"ssh-command", feed_command, command_seeds, 100},
          {"guest-terminal", feed_guest_terminal, guest_terminal_seeds}};
}

}  // namespace gloam::fuzz
