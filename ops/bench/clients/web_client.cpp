#include "ops/bench/clients/web_client.hpp"

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include <cstdint>

namespace gloam::ops {

struct WebClient::Connection {
  boost::asio::io_context context;
  boost::asio::ip::tcp::socket socket{context};
  boost::asio::ip::tcp::endpoint server;
  boost::beast::flat_buffer buffer;
};

WebClient::WebClient(int port) : connection_(std::make_unique<Connection>()) {
  connection_->server = {boost::asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(port)};
  // Beast reads no more at once than the buffer has room for.
  connection_->buffer.reserve(65'536);
}

WebClient::~WebClient() = default;

void WebClient::get(const std::string& target) {
  namespace http = boost::beast::http;
  if (!connection_->socket.is_open()) {
    connection_->socket.connect(connection_->server);
  }
  http::request<http::empty_body> request(http::verb::get, target, 11);
  request.set(http::field::host, "127.0.0.1:" + std::to_string(connection_->server.port()));
  http::write(connection_->socket, request);
  http::response<http::string_body> answer;
  http::read(connection_->socket, connection_->buffer, answer);
  if (answer.result() != http::status::ok) {
    throw std::runtime_error(target + " was answered with " + std::to_string(answer.result_int()));
  }
  if (!answer.keep_alive()) {
    connection_->socket.close();
  }
}

}  // namespace gloam::ops
