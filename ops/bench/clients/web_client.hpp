#pragma once

#include <memory>
#include <string>

namespace gloam::ops {

/// One HTTP connection to loopback, kept open between requests as a browser's is.
class WebClient {
 public:
  explicit WebClient(int port);
  ~WebClient();

  /// Reads the whole answer. Throws unless its status is 200.
  void get(const std::string& target);

 private:
  struct Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace gloam::ops
