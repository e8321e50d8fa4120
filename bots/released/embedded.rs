// Written by keep-released.sh.
&[
    include_bytes!("fcc066fdafa78943337c77885147df8401a44508ff327e32aa29868662e5f2ab.bin"),
    include_bytes!("e4c94920b1f41e3dfe71bfd2430625b88a2540da69be8069a8923fd2837c7a9a.bin"),
    include_bytes!("7a68679bd916d3fadaa85f81d5dbd054a60e91f5091f74336c60d60129fb2819.bin"),
    include_bytes!("fe6cd02a9caf8d3d3a1fdb4b4e997bf74cf28f60175a535cff61dab0fa2fa9ee.bin"),
    include_bytes!("434d9ad9bc77f4e7712ef4b7f9f041f49d9e6c21eb26e44327d2b1f15fbfc2ef.bin"),
    include_bytes!("2de32f5aa4e638f4b0c33830ed0da13369be45c8864f169bb74c4088576856ec.bin"),
    include_bytes!("881f3c8f49688450ab33862b424d0f3c850b37ab2ca6ba0563d3cddb8633732d.bin"),
    include_bytes!("5e6c74101480c6f9d24becf79aad3245aa3ac804fde3b027114ad8d3af7da77f.bin"),
    include_bytes!("6b2157a372e8239ca9e12d93c21fc24fabf1ea27fdeeef50f7d820d00345a968.bin"),
    include_bytes!("e89b39c336cb27c61d7fe91336103f0919086618085e937145895ad858da14d8.bin"),
    include_bytes!("a9ddca54d19cd726977289f872915ab90127579fc0d23cab9d2f4ef4fd2f4d87.bin"),
    include_bytes!("1e1000a1127a72ebf98f6bccdbd2e121f8daa9dd48eb7f85081892010180a231.bin"),
    include_bytes!("ae7a953a61d1294e2ad3c858e0e3479bbb5f72d2aab77bc2bd7e2e4f226e3809.bin"),
    include_bytes!("acef1ec62a97645fc30d396636d5f8cd59d376bccc5fd666921ea47bc1e6123e.bin"),
    include_bytes!("caff83c5762d391ee720b5298a5415515318aa6a2ee622bf4da4261616e5b531.bin"),
]
