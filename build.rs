fn main() -> std::io::Result<()> {
    tonic_build::configure()
        .build_client(false)
        .compile_protos(&["proto/tfplugin6.proto", "proto/controller.proto"], &["proto"])
}
