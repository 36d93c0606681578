#pragma once

#include <nlohmann/json.hpp>

#include <functional>
#include <map>
#include <stdexcept>

#include "tests/support/fixtures/http.hpp"

namespace gloam::test {

/// What a browser's script makes of the messages of a socket for watching.
class WatchingPage {
 public:
  WatchingPage(int port, const std::string& target) : socket_(port, target) {}

  WebSocket& socket() { return socket_; }

  /// Takes the next message, without saying that it has been seen.
  void receive() {
    const auto text = socket_.receive();
    if (!text) {
      throw std::runtime_error("the socket closed: " + socket_.close_reason());
    }
    const auto message = nlohmann::json::parse(*text);
    for (const auto& [name, value] : message.items()) {
      latest_[name] = value;
      if (value.contains("lines")) {
        apply(screens_[name], value);
      }
    }
  }

  WatchingPage& await_that(const std::function<bool()>& holds) {
    try {
      while (!holds()) {
        receive();
        socket_.send_text("seen");
      }
    } catch (const std::exception& error) {
      throw std::runtime_error(error.what() + (", showing " + latest("show").dump()) + '\n' +
                               screen());
    }
    return *this;
  }

  WatchingPage& await_state(const std::string& state) {
    return await_that([&] { return latest("show")["state"] == state; });
  }

  WatchingPage& await(const std::string& text, const std::string& name = "screen") {
    return await_that([&] { return screen(name).find(text) != std::string::npos; });
  }

  /// Returns null until a message has had this field.
  nlohmann::json latest(const std::string& name) { return latest_[name]; }

  /// Returns the text as `Client::screen` does. On the wall, a screen's name is its game's id.
  std::string screen(const std::string& name = "screen") {
    std::string text;
    for (const auto& [row, line] : screens_[name]) {
      text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
  }

 private:
  using Lines = std::map<int, std::string>;

  static void apply(Lines& lines, const nlohmann::json& patch) {
    for (const auto& [row, runs] : patch.at("lines").items()) {
      std::string& line = lines[std::stoi(row)] = "";
      for (const auto& run : runs) {
        line += run.at(0).get<std::string>();
      }
    }
  }

  WebSocket socket_;
  nlohmann::json latest_;
  std::map<std::string, Lines> screens_;
};

}  // namespace gloam::test
