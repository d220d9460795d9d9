#include "capi/call.hpp"
#include "exports.hpp"
#include "host.hpp"
#include "kineo/library/folder_documents.hpp"
#include "model/text.hpp"

using namespace kineo;

kineo_status kineo_web_list_documents(const char* folder) {
    return capi::guard([&] {
        const FolderDocuments found = load_documents(capi::text(folder, "folder"));
        for (const auto& [path, document] : found.entries) {
            const std::string line = document ? detail::concat(document->content.index(), "\t", path) : "-1\t" + path;
            host_write(line.data(), line.size());
        }
        return capi::report(found.diagnostics);
    });
}
