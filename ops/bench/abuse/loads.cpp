#include "ops/bench/abuse/loads.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <sys/socket.h>

#include <thread>

#include "daemon/base/system/descriptor.hpp"

namespace gloam::ops {

namespace {

using namespace std::chrono_literals;
using Channels = std::vector<SshClient::Channel>;

SshClient connect_as(const Abuser& abuser, const std::string& name) {
  SshClient client(abuser.target.ssh_port, abuser.address);
  client.log_in(name, abuser.target.key);
  return client;
}

/// Sends the bytes over a plain TCP connection, and drops it after a moment.
void send_and_disconnect(const Abuser& abuser, int port, std::string_view bytes) {
  const daemon::Descriptor connection(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_in from{.sin_family = AF_INET, .sin_addr = {inet_addr(abuser.address.c_str())}};
  const sockaddr_in to{
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  daemon::checked(bind(connection.get(), reinterpret_cast<const sockaddr*>(&from), sizeof from),
                  "bind");
  daemon::checked(connect(connection.get(), reinterpret_cast<const sockaddr*>(&to), sizeof to),
                  "connect");
  send(connection.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
  std::this_thread::sleep_for(100ms);
  ++abuser.action_count;
}

void discard_output(const Channels& channels) {
  for (const SshClient::Channel channel : channels) {
    while (!SshClient::read(channel, 0ms).empty()) {
    }
  }
}

void send_strange_keys(const Abuser& abuser) {
  SshClient client = connect_as(abuser, "play");
  const auto lobby = client.run("", protocol::standard_size, "hp2392");
  SshClient::send(lobby, "\x1b[$A\x1b[ A");
  SshClient::read(lobby, 1s);
  ++abuser.action_count;
}

void send_strange_telnet(const Abuser& abuser) {
  using namespace std::string_view_literals;
  // These bytes ask for compression, then send a zlib block with a broken subnegotiation.
  send_and_disconnect(abuser, abuser.target.telnet_port,
                      "\xff\xfa\x56\xff\xf0\x78\x01\x01\x08\x00\xf7\xff"
                      "\xff\xfa\x27\x00\xff\xf0\xff\xff\x16\x5a\x06\x0e"sv);
}

void abandon_replays(const Abuser& abuser) {
  SshClient client = connect_as(abuser, "play");
  for (; !abuser.stop.stop_requested(); ++abuser.action_count) {
    SshClient::close(client.run(fmt::format("replay {}", abuser.target.long_game_id)));
  }
}

void abandon_resumes(const Abuser& abuser) {
  SshClient client = connect_as(abuser, abuser.target.resumer);
  for (; !abuser.stop.stop_requested(); ++abuser.action_count) {
    SshClient::close(client.run("play practice", protocol::standard_size));
  }
}

// An address gets only ten tries a minute, so the guesser then moves to another address.
void guess_passwords(const Abuser& abuser, bool waits) {
  for (int round = 1; round < 250 && !abuser.stop.stop_requested(); ++round) {
    const std::string address =
        abuser.address.substr(0, abuser.address.rfind('.') + 1) + std::to_string(round);
    for (int count = 0; count < 10 && !abuser.stop.stop_requested(); ++count) {
      try {
        SshClient client(abuser.target.ssh_port, address);
        ++abuser.action_count;
        if (waits) {
          client.try_password(abuser.target.victim, "guess");
        } else {
          client.send_password(abuser.target.victim, "guess");
        }
      } catch (const std::runtime_error&) {
        continue;  // The server refuses this address for now.
      }
    }
    for (int tenths = 0; tenths < 50 && !abuser.stop.stop_requested(); ++tenths) {
      std::this_thread::sleep_for(100ms);
    }
  }
}

/// Nearby numbers give different sizes, so that their watchers share no engine.
protocol::Size odd_size(int number) {
  return {80 + 10 * (number % 17), 25 + 4 * (number / 17 % 13)};
}

void hold_watchers(const Abuser& abuser, bool resizes) {
  SshClient client = connect_as(abuser, "play");
  Channels watchers;
  for (int count = 0; count < 4; ++count, ++abuser.action_count) {
    watchers.push_back(
        client.run("watch " + abuser.target.player, odd_size(4 * abuser.number + count)));
  }
  for (int step = 4 * abuser.number; !abuser.stop.stop_requested();) {
    const auto next = std::chrono::steady_clock::now() + 1000ms / 12;
    for (const SshClient::Channel watcher : resizes ? watchers : Channels()) {
      SshClient::resize(watcher, odd_size(++step));
      ++abuser.action_count;
    }
    discard_output(watchers);
    std::this_thread::sleep_until(next);
  }
}

void abandon_recordings(const Abuser& abuser) {
  send_and_disconnect(abuser, abuser.target.web_port,
                      fmt::format("GET /games/{}/replay.ttyrec HTTP/1.1\r\nHost: localhost\r\n\r\n",
                                  abuser.target.long_game_id));
}

// It asks for full redraws, because a partial update may hold only part of the text.
void await_on_screen(const Abuser& abuser, SshClient::Channel lobby, const std::string& text) {
  for (int count = 0; count < 100 && !abuser.stop.stop_requested(); ++count) {
    SshClient::send(lobby, "\x12");
    std::this_thread::sleep_for(100ms);
    if (SshClient::read(lobby, 0ms).find(text) != std::string::npos) {
      return;
    }
  }
  throw std::runtime_error("the server never showed '" + text + "'");
}

void take_over_replays(const Abuser& abuser) {
  SshClient client = connect_as(abuser, abuser.target.taker);
  const auto lobby = client.run("", protocol::standard_size);
  SshClient::send(lobby, "u" + abuser.target.long_game_player + "\r\rr");
  await_on_screen(abuser, lobby, "Playing");
  SshClient::send(lobby, "\x1b[F\x1b[5~t");
  await_on_screen(abuser, lobby, "(y/n)");
  SshClient::send(lobby, "y" + std::string(keys_to_give_up));
  ++abuser.action_count;
  await_on_screen(abuser, lobby, "Press Enter");
}

void send_long_rules(const Abuser& abuser) {
  SshClient client = connect_as(abuser, abuser.target.organiser);
  const auto command = client.run("tournament create");
  SshClient::send(command, "name = \"cup\"\ntitle = " + std::string(60'000, 'x') + '\n');
  SshClient::end_input(command);
  SshClient::read(command, 10s);
  ++abuser.action_count;
}

void fill_disk(const Abuser& abuser) {
  SshClient client = connect_as(abuser, abuser.target.taker);
  SshClient::await_text(client.run("play filler", protocol::standard_size), "filled");
  ++abuser.action_count;
}

}  // namespace

std::vector<AbuseLoad> abuse_loads() {
  return {
      {"keys", 1, 1, send_strange_keys},
      {"telnet", 1, 1, send_strange_telnet},
      {"replays", 1, 1, abandon_replays},
      {"resumes", 1, 1, abandon_resumes},
      {"dropped_guesses", 30, 1, [](const Abuser& abuser) { guess_passwords(abuser, false); }},
      {"guesses", 30, 1, [](const Abuser& abuser) { guess_passwords(abuser, true); }},
      {"resizes", 1, 20, [](const Abuser& abuser) { hold_watchers(abuser, true); }},
      {"viewers", 4, 17, [](const Abuser& abuser) { hold_watchers(abuser, false); }},
      {"recordings", 2, 1, abandon_recordings},
      {"takeovers", 1, 1, take_over_replays},
      {"rules", 1, 1, send_long_rules},
      {"disk", 1, 1, fill_disk},
  };
}

}  // namespace gloam::ops
