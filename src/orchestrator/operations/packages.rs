//! The files of versions.

use super::*;
use crate::domain::access::Permission::*;
use crate::domain::packages::{PackageAttachment, PackageTexts, PackageUpload, UploadProgress};
use crate::domain::versions::Version;
use crate::domain::{ModuleRef, VersionRef};

operations! {
    struct UploadPackages "Upload packages": POST "/packages" => OK
    fn upload(#[InBody] upload: &PackageUpload) -> UploadProgress;
    requires all([Publish]);
    locks ["the packages"];
    runs |engine| engine.upload(upload);

    struct AttachPackage "Add a package to a version": PUT "/modules/{module}/versions/{version}/package" => OK
    fn attach_package(
        #[InPath] module: &ModuleRef,
        #[InPath] version: &VersionRef,
        #[InBody] attachment: &PackageAttachment,
    ) -> Version;
    requires all([Publish]);
    locks [module];
    runs |engine| engine.write(|work| work.attach_package(module, version, &attachment.package_id));

    struct ReadPackageTexts "Read the Terraform files and READMEs of a version":
        GET "/modules/{module}/versions/{version}/package/texts" => OK
    fn package_texts(#[InPath] module: &ModuleRef, #[InPath] version: &VersionRef) -> PackageTexts;
    requires all([VersionRead]);
    runs |engine| engine.read(|work| work.package_texts(module, version));
}
