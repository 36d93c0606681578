#include <catch2/catch.hpp>
#include <sodium.h>
#include <sys/socket.h>

#include "daemon/connections/keys/openssl_keys.hpp"
#include "daemon/connections/messages/connection_messages.hpp"
#include "daemon/connections/messages/ssh_wire.hpp"
#include "tests/support/fixtures/server.hpp"
#include "tests/support/fixtures/tcp.hpp"

namespace gloam::test {
namespace {

using daemon::ConnectionMessage;
using daemon::LoginVerdict;
using daemon::wire_string;
using MessageKind = ConnectionMessage::Kind;

/// A server whose connections' processes are those of tests/support/hostile_connect.
struct HostileConnections {
  std::string program_with_stand_in() const {
    std::filesystem::copy_file(gloam_program(), programs / "gloam");
    std::filesystem::create_symlink(real_engine(), programs / "gloam-engine");
    std::filesystem::create_symlink(gloam_program().replace_filename("gloam-site"),
                                    programs / "gloam-site");
    std::filesystem::create_symlink(real_engine().parent_path() / "../tests/hostile-connect",
                                    programs / "gloam-connect");
    return programs / "gloam";
  }

  Scratch programs;
  Server server{{}, "", program_with_stand_in()};
};

/// Says what it likes to the server, in a connection process's place.
class HostileProcess {
 public:
  explicit HostileProcess(int port) : line_(dial(port)) {
    send_bytes("=");
    start_ = next().texts;
  }

  void send_bytes(std::string_view bytes) {
    send(line_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
  }
  void tell(const ConnectionMessage& message) { send_bytes(message.framed()); }

  ConnectionMessage next() {
    std::optional<ConnectionMessage> message;
    REQUIRE(eventually([&] {
      return (message = ConnectionMessage::take_from(received_ += take_bytes(line_))).has_value();
    }));
    return *message;
  }

  LoginVerdict ask(MessageKind kind, std::vector<std::string> texts) {
    tell({.kind = kind, .texts = std::move(texts)});
    return static_cast<LoginVerdict>(next().numbers.at(0));
  }

  /// The start of a key exchange of this connection, which is all that the server looks at.
  std::string exchange(const std::string& rest = "") const {
    return wire_string("SSH-2.0-client") + wire_string("SSH-2.0-" + start_.at(0)) +
           wire_string("") + wire_string("") + wire_string(start_.at(1)) + rest;
  }

  /// Returns the exchange's hash.
  std::string exchange_keys(const std::string& rest = "") {
    tell({MessageKind::sign, 0, {0}, {exchange(rest)}});
    REQUIRE(next().texts.at(0).size() == crypto_sign_BYTES);
    return daemon::sha256(exchange(rest));
  }

  void open(std::uint32_t link, const std::string& command = "") {
    tell({MessageKind::open, link, {1, 80, 24, 0}, {"xterm", command, ""}});
  }

  bool is_shown(std::string_view text) {
    std::string output;
    for (ConnectionMessage message;
         message.kind != MessageKind::close && !contains(output, text);) {
      message = next();
      output += message.texts.at(0);
    }
    return contains(output, text);
  }

  bool is_ended() const {
    return eventually([&] { return has_disconnected(line_); });
  }

 private:
  daemon::Descriptor line_;
  std::string received_;
  std::vector<std::string> start_;
};

/// An Ed25519 key pair, plain or as a security key would hold it.
struct ClientKey {
  explicit ClientKey(bool is_security_key)
      : type(is_security_key ? "sk-ssh-ed25519@openssh.com" : "ssh-ed25519") {
    std::array<unsigned char, crypto_sign_PUBLICKEYBYTES> point{};
    crypto_sign_keypair(point.data(), secret.data());
    public_key = wire_string(type) + wire_string(std::string(point.begin(), point.end())) +
                 (is_security_key ? wire_string("ssh:") : "");
  }

  std::vector<std::string> proof(const std::string& session_id, const std::string& name) const {
    std::string bytes = wire_string(session_id) + '\x32' + wire_string(name) +
                        wire_string("ssh-connection") + wire_string("publickey") + '\1' +
                        wire_string(type) + wire_string(public_key);
    const std::string flags = type.starts_with("sk-") ? "\1" + daemon::wire_word(7) : "";
    if (!flags.empty()) {
      bytes = daemon::sha256("ssh:") + flags + daemon::sha256(bytes);
    }
    std::array<unsigned char, crypto_sign_BYTES> signature{};
    crypto_sign_detached(signature.data(), nullptr,
                         reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                         secret.data());
    return {name, public_key, std::string(signature.begin(), signature.end()), flags};
  }

  std::string type;
  std::string public_key;
  std::array<unsigned char, crypto_sign_SECRETKEYBYTES> secret{};
};

}  // namespace

TEST_CASE_METHOD(HostileConnections, "a connection's process reaches no file, socket or process") {
  Client other = server.lobby();
  other.await("Look up");
  const daemon::Descriptor line = dial(server.port());
  daemon::write_all(line.get(), "!", "send");
  std::string report;
  REQUIRE(eventually([&] { return contains(report += take_bytes(line), "descriptors"); }));
  CHECK(report ==
        "open refused\nstat refused\ntcp socket refused\nlocal socket refused\nconnect refused\n"
        "sendto refused\nfork refused\nexec refused\nkill refused\nptrace refused\n"
        "read memory refused\npidfd refused\n2 descriptors\n");
}

TEST_CASE_METHOD(HostileConnections, "a key logs in only with a signature for this very session") {
  const ClientKey key(GENERATE(false, true));
  const std::string file =
      server.scratch().write("ada.pub", key.type + ' ' + daemon::to_base64(key.public_key));
  REQUIRE(server.gloam({"user", "add", "ada", "--key", file}).status == 0);
  REQUIRE(server.gloam({"user", "add", "bob", "--key", file}).status == 0);
  HostileProcess earlier(server.port());
  const std::string earlier_session = earlier.exchange_keys();
  REQUIRE(earlier.ask(MessageKind::prove_key, key.proof(earlier_session, "ada")) ==
          LoginVerdict::accepted);

  HostileProcess thief(server.port());
  thief.tell({MessageKind::sign, 0, {0}, {earlier.exchange()}});
  CHECK(thief.is_ended());

  HostileProcess process(server.port());
  const std::string session = process.exchange_keys();
  const std::string later_exchange = process.exchange_keys("again");
  CHECK(process.ask(MessageKind::offer_key, {"ada", key.public_key}) == LoginVerdict::key_would_do);
  std::vector<std::string> for_another_name = key.proof(session, "bob");
  for_another_name[0] = "ada";
  std::vector<std::string> by_another_key = ClientKey(false).proof(session, "ada");
  by_another_key[1] = key.public_key;
  for (const auto& proof : {key.proof(earlier_session, "ada"),
                            key.proof(later_exchange, "ada"),
                            key.proof("", "ada"),
                            for_another_name,
                            by_another_key,
                            {"ada", key.public_key, "", ""},
                            {"ada", "\xff", "", ""}}) {
    CHECK(process.ask(MessageKind::prove_key, proof) == LoginVerdict::denied);
  }
  CHECK(process.ask(MessageKind::prove_key, key.proof(session, "ada")) == LoginVerdict::accepted);
}

TEST_CASE_METHOD(HostileConnections,
                 "a connection's process gets no account without its password") {
  server.add_password_player("ada");
  HostileProcess process(server.port());
  process.exchange_keys();
  CHECK(process.ask(MessageKind::try_password, {"ada", "guess"}) == LoginVerdict::denied);

  SECTION("it may go on as a visitor") {
    process.tell({MessageKind::enter_as_visitor});
    process.open(0, "play sprint");
    CHECK(process.is_shown("playing needs an account"));
  }
  SECTION("it gets six guesses") {
    for (int guess = 1; guess < daemon::most_passwords; ++guess) {
      process.ask(MessageKind::try_password, {"ada", "guess"});
    }
    process.tell({.kind = MessageKind::try_password, .texts = {"ada", "secret"}});
    CHECK(process.is_ended());
  }
}

TEST_CASE_METHOD(HostileConnections, "whatever a connection's process may not say ends it alone") {
  server.add_player("ada");
  Client ada = server.play("ada");
  ada.await("Who goes down").type("\r").await("Turn 0");
  const std::string open =
      ConnectionMessage{MessageKind::open, 1, {1, 80, 24, 0}, {"xterm", "", ""}}.framed();
  const std::string password =
      ConnectionMessage{.kind = MessageKind::try_password, .texts = {"ada", "x"}}.framed();
  const std::string visitor = ConnectionMessage{MessageKind::enter_as_visitor}.framed();
  std::string five_links;
  for (std::uint32_t link = 0; link < 5; ++link) {
    five_links +=
        ConnectionMessage{MessageKind::open, link, {1, 80, 24, 0}, {"xterm", "", ""}}.framed();
  }
  const auto is_ended_by = [&](int port, bool exchanges_keys, const std::string& bytes) {
    HostileProcess process(port);
    if (exchanges_keys) {
      process.exchange_keys();
    }
    process.send_bytes(bytes);
    return process.is_ended();
  };
  for (const std::string& bytes : {open, password, visitor, std::string("\xff\xff\xff\x7f")}) {
    CHECK(is_ended_by(server.port(), false, bytes));
  }
  const std::vector<std::string> after_key_exchange{
      open, password + visitor, visitor + password, visitor + open + open, visitor + five_links,
      // Link 0 is ada's, in her own connection.
      visitor + ConnectionMessage{MessageKind::input, 0, {0, 0}, {"."}}.framed(),
      visitor + ConnectionMessage{MessageKind::open}.framed(),
      visitor + open + ConnectionMessage{MessageKind::sent, 1, {1'000'000}}.framed(),
      ConnectionMessage{MessageKind::answer, 0, {2}, {""}}.framed()};
  for (const std::string& bytes : after_key_exchange) {
    CHECK(is_ended_by(server.port(), true, bytes));
  }
  CHECK(is_ended_by(server.telnet_port(), false, password));
  CHECK(is_ended_by(server.telnet_port(), false, five_links));
  CHECK(contains(server.log(), "the process of a connection from 127.0.0.1 was ended"));
  ada.type(".").await("Turn 1");
}

TEST_CASE_METHOD(HostileConnections,
                 "a connection's process that spins is killed at its deadline") {
  server.stop(SIGTERM);
  server.start({"--set", "limits.handshake_seconds=2"});
  const daemon::Descriptor line = dial(server.port());
  daemon::write_all(line.get(), "@", "send");
  CHECK(eventually([&] { return has_disconnected(line); }));
  CHECK(eventually([&] { return server.connections().empty(); }));
}

TEST_CASE_METHOD(HostileConnections,
                 "a connection's process cannot use time that it does not report") {
  server.stop(SIGTERM);
  server.start({"--set", "limits.handshake_seconds=600"});
  const daemon::Descriptor line = dial(server.port());
  daemon::write_all(line.get(), "@", "send");
  CHECK(eventually([&] { return has_disconnected(line); }));
  CHECK(contains(server.log(), "it used time that it did not report"));
}

TEST_CASE_METHOD(HostileConnections, "a connection's process cannot outstay its links") {
  server.stop(SIGTERM);
  server.start({"--set", "limits.handshake_seconds=3"});
  HostileProcess process(server.port());
  process.exchange_keys();
  process.tell({MessageKind::enter_as_visitor});
  process.open(0, "help");
  CHECK(process.is_shown("Gloam's commands"));
  CHECK(process.is_ended());
}

}  // namespace gloam::test
