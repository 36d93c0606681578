#include "daemon/connections/telnet/telnet_protocol.hpp"

#include <cstdint>
#include <utility>

namespace gloam::daemon {
namespace {

namespace telnet {

constexpr char iac = '\xff';
constexpr char dont = '\xfe';
constexpr char do_it = '\xfd';
constexpr char wont = '\xfc';
constexpr char will = '\xfb';
constexpr char begin_subnegotiation = '\xfa';
constexpr char end_subnegotiation = '\xf0';

constexpr char binary = 0;
constexpr char echo = 1;
constexpr char no_go_ahead = 3;
constexpr char terminal_type = 24;  // RFC 1091
constexpr char window_size = 31;    // RFC 1073
constexpr char environment = 39;    // RFC 1572
constexpr char first_compression = 85;
constexpr char last_compression = 87;

constexpr char is = 0;
constexpr char send = 1;

constexpr char variable = 0;
constexpr char value = 1;
constexpr char escape = 2;
constexpr char user_variable = 3;

}  // namespace telnet
}  // namespace

// A client enters character mode when the server offers to echo and to suppress go-aheads.
TelnetProtocol::TelnetProtocol() {
  for (const char option : {telnet::echo, telnet::no_go_ahead, telnet::binary}) {
    ours_[option] = Agreement::asked;
    output_ += {telnet::iac, telnet::will, option};
  }
  for (const char option : {telnet::no_go_ahead, telnet::binary, telnet::window_size,
                            telnet::terminal_type, telnet::environment}) {
    theirs_[option] = Agreement::asked;
    output_ += {telnet::iac, telnet::do_it, option};
  }
}

std::string TelnetProtocol::receive(std::string_view bytes) {
  std::string typed;
  for (const char byte : bytes) {
    switch (state_) {
      case State::data:
        if (byte == telnet::iac) {
          state_ = State::command;
        } else {
          typed += byte;
        }
        break;
      case State::command:
        take_command(byte, typed);
        break;
      case State::option:
        state_ = State::data;
        negotiate(verb_, byte);
        break;
      case State::subnegotiation:
        if (byte == telnet::iac) {
          state_ = State::subnegotiation_command;
        } else {
          add_to_subnegotiation({&byte, 1});
        }
        break;
      case State::subnegotiation_command:
        if (byte == telnet::end_subnegotiation) {
          end_subnegotiation();
        } else {
          // Some clients forget to double the 255 in a window's size.
          add_to_subnegotiation(byte == telnet::iac ? std::string{byte}
                                                    : std::string{telnet::iac, byte});
        }
        break;
      case State::broken:
        return typed;
    }
  }
  return typed;
}

void TelnetProtocol::take_command(char byte, std::string& typed) {
  state_ = State::data;
  if (byte == telnet::iac) {
    typed += byte;
  } else if (byte == telnet::begin_subnegotiation) {
    state_ = State::subnegotiation;
  } else if (byte == telnet::will || byte == telnet::wont || byte == telnet::do_it ||
             byte == telnet::dont) {
    state_ = State::option;
    verb_ = byte;
  }
}

// Only a request for a change is answered, so two peers cannot answer each other for ever.
void TelnetProtocol::negotiate(char verb, char option) {
  const bool is_theirs = verb == telnet::will || verb == telnet::wont;
  const bool is_wanted = verb == telnet::will || verb == telnet::do_it;
  const char yes = is_theirs ? telnet::do_it : telnet::will;
  const char no = is_theirs ? telnet::dont : telnet::wont;
  Options& options = is_theirs ? theirs_ : ours_;
  const auto found = options.find(option);
  if (found == options.end()) {
    if (is_wanted) {
      output_ += {telnet::iac, no, option};
    }
    return;
  }
  const Agreement after = is_wanted ? Agreement::on : Agreement::off;
  const Agreement before = std::exchange(found->second, after);
  if (before != after && before != Agreement::asked) {
    output_ += {telnet::iac, is_wanted ? yes : no, option};
  }
  if (verb == telnet::wont) {
    awaits_name_ = awaits_name_ && option != telnet::terminal_type;
    awaits_size_ = awaits_size_ && option != telnet::window_size;
    awaits_environment_ = awaits_environment_ && option != telnet::environment;
  } else if (before == Agreement::asked &&
             (option == telnet::terminal_type || option == telnet::environment)) {
    // With no names, a client sends all the variables that it is willing to.
    output_ += {telnet::iac, telnet::begin_subnegotiation, option, telnet::send,
                telnet::iac, telnet::end_subnegotiation};
  }
}

void TelnetProtocol::add_to_subnegotiation(std::string_view bytes) {
  subnegotiation_ += bytes;
  state_ =
      subnegotiation_.size() > most_subnegotiation_bytes ? State::broken : State::subnegotiation;
}

void TelnetProtocol::end_subnegotiation() {
  state_ = State::data;
  const std::string whole = std::exchange(subnegotiation_, {});
  if (whole.empty()) {
    return;
  }
  const char option = whole.front();
  const std::string_view body = std::string_view(whole).substr(1);
  if (option >= telnet::first_compression && option <= telnet::last_compression) {
    state_ = State::broken;  // What follows is compressed, which was never agreed.
  } else if (option == telnet::window_size && body.size() == 4) {
    const auto byte = [&](std::size_t index) { return static_cast<std::uint8_t>(body[index]); };
    size_ = protocol::drawable_size(byte(0) * 256 + byte(1), byte(2) * 256 + byte(3));
    awaits_size_ = false;
  } else if (option == telnet::terminal_type && body.starts_with(telnet::is) && awaits_name_) {
    terminal_name_ = safe_terminal_name(body.substr(1));
    awaits_name_ = false;
  } else if (option == telnet::environment && !body.empty() && body.front() != telnet::send) {
    read_environment(body.substr(1));
    awaits_environment_ = false;
  }
}

void TelnetProtocol::read_environment(std::string_view list) {
  constexpr std::size_t most_value_bytes = 512;
  std::string name;
  std::string value;
  std::string* field = &name;
  const auto end_variable = [&] {
    if (name == "LANG" || name == "LC_ALL" || name == "LC_CTYPE" || name == "USER" ||
        name == "DGLAUTH") {
      variables_[name] = value.substr(0, most_value_bytes);
    }
    name.clear();
    value.clear();
    field = &name;
  };
  bool is_escaped = false;
  for (const char byte : list) {
    if (std::exchange(is_escaped, false) ||
        static_cast<std::uint8_t>(byte) > telnet::user_variable) {
      *field += byte;
    } else if (byte == telnet::escape) {
      is_escaped = true;
    } else if (byte == telnet::value) {
      field = &value;
    } else if (byte == telnet::variable || byte == telnet::user_variable) {
      end_variable();
    }
  }
  end_variable();
}

std::string TelnetProtocol::take_output() { return std::exchange(output_, {}); }

std::string TelnetProtocol::escaped(std::string_view data) {
  std::string bytes;
  bytes.reserve(data.size());
  for (std::size_t at = data.find(telnet::iac); at != std::string_view::npos;
       at = data.find(telnet::iac)) {
    bytes.append(data.substr(0, at + 1)) += telnet::iac;
    data.remove_prefix(at + 1);
  }
  return bytes += data;
}

TerminalKind TelnetProtocol::terminal() const {
  return {.name = terminal_name_,
          .size = size_,
          .has_unicode = wants_unicode(variable("LC_ALL"), variable("LC_CTYPE"), variable("LANG"))};
}

std::string TelnetProtocol::variable(const std::string& name) const {
  const auto found = variables_.find(name);
  return found == variables_.end() ? "" : found->second;
}

}  // namespace gloam::daemon
