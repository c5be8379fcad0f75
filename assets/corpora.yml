# Where `spacy project run fetch` gets each corpus. A file is checked against its git blob SHA-1,
# which is what `git hash-object` prints. Each corpus keeps its own terms: see the model card.
as:
  test:
    url: https://raw.githubusercontent.com/yuikns/icwb2-data/873a51fa6234c644126d2f2c5c603a97809d2e49/gold/as_testing_gold.utf8
    sha1: "54ca03d89401656d5f166a249f7a90ff349d0d90"
    format: words
  train:
    url: https://raw.githubusercontent.com/yuikns/icwb2-data/873a51fa6234c644126d2f2c5c603a97809d2e49/training/as_training.utf8
    sha1: "05dd7b128e0b96a329c147d057529e4b6833e7cc"
    format: words
  training_words:
    url: https://raw.githubusercontent.com/yuikns/icwb2-data/873a51fa6234c644126d2f2c5c603a97809d2e49/gold/as_training_words.utf8
    sha1: "2f6ebbe1dd7f1305e042cd5d607333b620ecde96"
    format: words
cityu:
  test:
    url: https://raw.githubusercontent.com/yuikns/icwb2-data/873a51fa6234c644126d2f2c5c603a97809d2e49/gold/cityu_test_gold.utf8
    sha1: "aefb4aed6215995cfc706f2744c20f2c4b6789c4"
    format: words
  train:
    url: https://raw.githubusercontent.com/yuikns/icwb2-data/873a51fa6234c644126d2f2c5c603a97809d2e49/training/cityu_training.utf8
    sha1: "0c737f82b568c7bb0fcd8b3ef92f645caadc53d1"
    format: words
  training_words:
    url: https://raw.githubusercontent.com/yuikns/icwb2-data/873a51fa6234c644126d2f2c5c603a97809d2e49/gold/cityu_training_words.utf8
    sha1: "72516d9271df95f70589ec293aac03ed518196ab"
    format: words
cnc:
  test:
    url: https://raw.githubusercontent.com/miradel51/Self_Supervised_CWS/fd1fcc1627064ec92179d6d8608f8ed4f025370f/dataset/OTHER/cnc/test.gold
    sha1: "46aaa3cfbda2698959e5cda46dd3bda4453ef7e5"
    format: words
  train:
    url: https://raw.githubusercontent.com/miradel51/Self_Supervised_CWS/fd1fcc1627064ec92179d6d8608f8ed4f025370f/dataset/OTHER/cnc/dev.gold
    sha1: "031b83a1ac5f79297749084297b81c04f960713a"
    format: words
ctb:
  dev:
    url: https://raw.githubusercontent.com/hankcs/multi-criteria-cws/24be488d88617b1e226db745e23268c9a79bfc54/data/other/ctb/ctb6.dev.seg
    sha1: "d3cd223c4c0785f2d8207f891a269fc491704b69"
    format: words
  test:
    url: https://raw.githubusercontent.com/hankcs/multi-criteria-cws/24be488d88617b1e226db745e23268c9a79bfc54/data/other/ctb/ctb6.test.seg
    sha1: "9419501fc983e9acb92d198dd68201d1b5d345d2"
    format: words
  train:
    url: https://raw.githubusercontent.com/hankcs/multi-criteria-cws/24be488d88617b1e226db745e23268c9a79bfc54/data/other/ctb/ctb6.train.seg
    sha1: "c97f80660372cd2368c91070e4962d72606ccb06"
    format: words
msr:
  test:
    url: https://raw.githubusercontent.com/yuikns/icwb2-data/873a51fa6234c644126d2f2c5c603a97809d2e49/gold/msr_test_gold.utf8
    sha1: "76f1a5037d79370c5de5bdea9d047fdc0fbcedbe"
    format: words
  train:
    url: https://raw.githubusercontent.com/yuikns/icwb2-data/873a51fa6234c644126d2f2c5c603a97809d2e49/training/msr_training.utf8
    sha1: "4ce7619c3dbe2380cc70c5c294d4d5add695f8f6"
    format: words
  training_words:
    url: https://raw.githubusercontent.com/yuikns/icwb2-data/873a51fa6234c644126d2f2c5c603a97809d2e49/gold/msr_training_words.utf8
    sha1: "94556752e0c1db6a93fc78f27a1dd6a179758343"
    format: words
pku:
  test:
    url: https://raw.githubusercontent.com/yuikns/icwb2-data/873a51fa6234c644126d2f2c5c603a97809d2e49/gold/pku_test_gold.utf8
    sha1: "d4bce3d9feca94e86d97857c72ae336fc6156e09"
    format: words
  train:
    url: https://raw.githubusercontent.com/yuikns/icwb2-data/873a51fa6234c644126d2f2c5c603a97809d2e49/training/pku_training.utf8
    sha1: "1f4268102eda1de03165a8807a74200f54e20063"
    format: words
  training_words:
    url: https://raw.githubusercontent.com/yuikns/icwb2-data/873a51fa6234c644126d2f2c5c603a97809d2e49/gold/pku_training_words.utf8
    sha1: "a273f3abab3565638d3933a1759650e20c320202"
    format: words
sxu:
  test:
    url: https://raw.githubusercontent.com/hankcs/multi-criteria-cws/24be488d88617b1e226db745e23268c9a79bfc54/data/other/sxu/test.txt
    sha1: "fd7b2c21165f82fd983d18112c673ec843e0be88"
    format: words
  train:
    url: https://raw.githubusercontent.com/hankcs/multi-criteria-cws/24be488d88617b1e226db745e23268c9a79bfc54/data/other/sxu/train.txt
    sha1: "79d00d1053e044cd9a977bd84ce73eff8658e46f"
    format: words
ud:
  dev:
    url: https://raw.githubusercontent.com/hankcs/multi-criteria-cws/24be488d88617b1e226db745e23268c9a79bfc54/data/other/udc/dev.conll
    sha1: "9da4bea088a5112bbbd56c2474987941e492fe1f"
    format: conll
  test:
    url: https://raw.githubusercontent.com/hankcs/multi-criteria-cws/24be488d88617b1e226db745e23268c9a79bfc54/data/other/udc/test.conll
    sha1: "69afc553a4303fb2fe651391dce5fd84afe6eb7c"
    format: conll
  train:
    url: https://raw.githubusercontent.com/hankcs/multi-criteria-cws/24be488d88617b1e226db745e23268c9a79bfc54/data/other/udc/train.conll
    sha1: "0721a4f55636043ab8a19ae1b811538cb91a640c"
    format: conll
wtb:
  dev:
    url: https://raw.githubusercontent.com/hankcs/multi-criteria-cws/24be488d88617b1e226db745e23268c9a79bfc54/data/other/wtb/dev.conll
    sha1: "8066ca7765d1a8bce833b7e09411f1fb6012b8e1"
    format: conll
  test:
    url: https://raw.githubusercontent.com/hankcs/multi-criteria-cws/24be488d88617b1e226db745e23268c9a79bfc54/data/other/wtb/test.conll
    sha1: "7d29172cbe865fe7f3bf71187cb0aa0cb05eb0b8"
    format: conll
  train:
    url: https://raw.githubusercontent.com/hankcs/multi-criteria-cws/24be488d88617b1e226db745e23268c9a79bfc54/data/other/wtb/train.conll
    sha1: "9a5dc28a1be7dbccb9d162cc0afca834d2809a42"
    format: conll
zx:
  dev:
    url: https://raw.githubusercontent.com/hankcs/multi-criteria-cws/24be488d88617b1e226db745e23268c9a79bfc54/data/other/zx/dev.zhuxian.wordpos
    sha1: "ae62e5371040ffb3c041374a79b0434230934b23"
    format: word_tag
  test:
    url: https://raw.githubusercontent.com/hankcs/multi-criteria-cws/24be488d88617b1e226db745e23268c9a79bfc54/data/other/zx/test.zhuxian.wordpos
    sha1: "dbda9fe7f08646bff2f4a219439701f6bfaf30a5"
    format: word_tag
  train:
    url: https://raw.githubusercontent.com/hankcs/multi-criteria-cws/24be488d88617b1e226db745e23268c9a79bfc54/data/other/zx/train.zhuxian.wordpos
    sha1: "07d3cd6b3f1569cb8e145d8aa63df1c88db6171b"
    format: word_tag
