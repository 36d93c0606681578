#include "daemon/outward/irc_channel.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <algorithm>
#include <array>

#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/messages.hpp"

namespace gloam::daemon {
namespace {

constexpr std::chrono::seconds irc_patience{30};
constexpr std::string_view nick_characters = "abcdefghijklmnopqrstuvwxyz0123456789-_[]\\`^{|}";

}  // namespace

std::string IrcChannel::channel_in(const Url& url) {
  std::string name = url.path.size() > 1    ? url.path.substr(1)
                     : url.fragment.empty() ? ""
                                            : '#' + url.fragment;
  if (name.empty() || name.size() > 49 || printable(name) != name ||
      name.find_first_of(" ,") != std::string::npos) {
    return "";
  }
  return name.starts_with('#') ? name : '#' + name;
}

IrcChannel::IrcChannel(const std::string& url, std::string nick, std::stop_token stop)
    : url_(Url::parse(url).value()),
      channel_(channel_in(url_)),
      wanted_nick_(std::move(nick)),
      stop_(std::move(stop)) {}

std::string IrcChannel::description() const { return channel_ + " at " + url_.host; }

IrcChannel::Message IrcChannel::parse(std::string_view line) {
  Message message;
  const std::size_t last = line.find(" :");
  message.parameters = protocol::split_words(line.substr(0, last));
  std::vector<std::string>& words = message.parameters;
  if (line.starts_with(':') && !words.empty()) {
    message.sender = words.front().substr(1, words.front().find('!') - 1);
    words.erase(words.begin());
  }
  if (!words.empty()) {
    message.command = words.front();
    words.erase(words.begin());
  }
  // There is always a last parameter, so that no reader need check.
  if (last != std::string_view::npos || words.empty()) {
    words.emplace_back(last == std::string_view::npos ? "" : line.substr(last + 2));
  }
  return message;
}

void IrcChannel::connect() {
  const bool has_tls = url_.scheme == "ircs";
  const std::string usual_port = has_tls ? "6697" : "6667";
  Transfer& connection =
      connection_.emplace(fmt::format("{}://{}:{}", has_tls ? "https" : "http", url_.host,
                                      url_.port.empty() ? usual_port : url_.port),
                          stop_);
  connection.set(CURLOPT_CONNECT_ONLY, 1L);
  connection.set(CURLOPT_SSL_ENABLE_ALPN, 0L);
  connection.perform();
  received_.clear();
  nicks_.clear();
  nick_ = wanted_nick_;
  if (!url_.password.empty()) {
    write_line("PASS :" + url_.password);
  }
  write_line("NICK " + nick_);
  write_line("USER gloam 0 * :Gloam's announcer");
  await([](const Message& message) { return message.command == "001"; });
  write_line("JOIN " + channel_);
  await([](const Message& message) {
    return message.command == "366";
  });  // The list of names is over.
}

void IrcChannel::await_socket(short events) {
  if (std::chrono::steady_clock::now() > deadline_) {
    throw std::runtime_error("it does not answer");
  }
  if (stop_.stop_requested()) {
    deadline_ = std::min(deadline_, std::chrono::steady_clock::now() + std::chrono::seconds(2));
  }
  pollfd entry{.events = events};
  curl_easy_getinfo(connection_->handle(), CURLINFO_ACTIVESOCKET, &entry.fd);
  poll(&entry, 1, 100);
}

void IrcChannel::write_line(const std::string& line) {
  const std::string whole = one_line(line) + "\r\n";
  const auto kept_deadline =
      std::exchange(deadline_, std::chrono::steady_clock::now() + irc_patience);
  for (std::string_view left = whole; !left.empty();) {
    std::size_t sent = 0;
    const CURLcode code = curl_easy_send(connection_->handle(), left.data(), left.size(), &sent);
    if (code == CURLE_AGAIN) {
      await_socket(POLLOUT);
    } else if (code != CURLE_OK) {
      throw std::runtime_error(curl_easy_strerror(code));
    }
    left.remove_prefix(sent);
  }
  deadline_ = kept_deadline;
}

std::optional<IrcChannel::Message> IrcChannel::receive() {
  std::array<char, 4096> buffer{};
  while (received_.find('\n') == std::string::npos) {
    std::size_t count = 0;
    const CURLcode code =
        curl_easy_recv(connection_->handle(), buffer.data(), buffer.size(), &count);
    if (code == CURLE_AGAIN) {
      return std::nullopt;
    }
    if (code != CURLE_OK || count == 0 || received_.size() > 4 * buffer.size()) {
      throw std::runtime_error(count == 0 ? "it closed the connection" : "it does not speak IRC");
    }
    received_.append(buffer.data(), count);
  }
  const std::size_t end = received_.find('\n');
  Message message = parse(trimmed(std::string_view(received_).substr(0, end)));
  received_.erase(0, end + 1);
  heard_at_ = std::chrono::steady_clock::now();
  handle(message);
  return message;
}

void IrcChannel::await(const std::function<bool(const Message&)>& is_awaited) {
  deadline_ = std::chrono::steady_clock::now() + irc_patience;
  for (std::optional<Message> message; !message || !is_awaited(*message); message = receive()) {
    if (!message || stop_.stop_requested() || std::chrono::steady_clock::now() > deadline_) {
      await_socket(POLLIN);
    }
  }
}

void IrcChannel::handle(const Message& message) {
  const auto& [sender, command, parameters] = message;
  const bool is_kick =
      command == "KICK" && parameters.size() > 1 && lower_case(parameters[1]) == lower_case(nick_);
  if (command == "PING") {
    write_line("PONG :" + parameters.back());
  } else if (command == "433" && nick_.size() < wanted_nick_.size() + 3) {  // The nick is in use.
    nick_ += '_';
    write_line("NICK " + nick_);
  } else if (command == "353") {
    std::ranges::for_each(protocol::split_words(parameters.back()),
                          std::bind_front(&IrcChannel::note_nick, this));
  } else if (command == "JOIN" || command == "NICK") {
    note_nick(command == "JOIN" ? sender : parameters.back());
  } else if (is_kick ||
             protocol::lists("ERROR 403 404 405 432 433 464 465 471 473 474 475 477", command)) {
    throw std::runtime_error(fmt::format("it said {} {}", command, in_quotes(parameters.back())));
  }
}

void IrcChannel::note_nick(std::string nick) {
  constexpr std::size_t most_nicks = 20'000;
  nick = lower_case(nick.substr(0, 64));
  if (nicks_.size() < most_nicks) {
    nicks_.insert(
        nick.erase(0, nick.find_first_of(nick_characters)));  // A rank's sign may come first.
  }
}

// A client alerts its user to their nick, and a player can put any word in a pet's name.
std::string IrcChannel::without_nicks(const std::string& text) const {
  const std::string lower = lower_case(text);
  std::string plain;
  const auto is_letter = [&](std::size_t place) {
    return place < lower.size() && std::isalnum(static_cast<unsigned char>(lower[place])) != 0;
  };
  for (std::size_t place = 0; place < text.size(); ++place) {
    plain += text[place];
    for (std::size_t length = 2;
         !is_letter(place - 1) && length <= std::min<std::size_t>(32, text.size() - place);
         ++length) {
      if (!is_letter(place + length) && nicks_.contains(lower.substr(place, length))) {
        plain += word_breaker;
        break;
      }
    }
  }
  return plain;
}

void IrcChannel::stay_connected() {
  if (!connection_) {
    connect();
  }
  for (int lines = 0; lines < 1000 && receive();) {
    ++lines;
  }
  if (std::chrono::steady_clock::now() - heard_at_ > std::chrono::minutes(3)) {
    write_line("PING :idle");
    await([](const Message& message) { return message.command == "PONG"; });
  }
}

// IRC acknowledges no message, but answers in order, so the PONG shows that it was taken.
Endpoint::Answer IrcChannel::send(const Announcement& announcement) {
  constexpr std::size_t most_text_bytes = 280;  // A relayed line has at most 512, with its sender.
  std::string text = without_nicks(without_mentions_and_links(announcement.text));
  while (text.size() > most_text_bytes ||
         (!text.empty() && static_cast<unsigned char>(text.back()) >= 0x80)) {
    text.pop_back();
  }
  write_line(fmt::format("PRIVMSG {} :{}{}", channel_, text,
                         announcement.link.empty() ? "" : ' ' + announcement.link));
  write_line("PING :sent");
  await([](const Message& message) { return message.command == "PONG"; });
  return {.pause = std::chrono::seconds(1)};
}

}  // namespace gloam::daemon
