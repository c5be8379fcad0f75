title: "spacy-mcws"
description: "Trains, evaluates and packages the pipelines. See docs/training.md."

# The settings of the recipes are in configs/.
vars:
  data: "assets" # left as it is, the data is downloaded; a folder of your own has the same layout
  exclude: "wtb,zx" # corpora to leave out; these two are kept for testing transfer
  config: "configs/pku.cfg"
  bert: "" # a model's name or folder, in place of the configs'; with "none", `all` needs no BERT
  steps: 0 # the length of the training in `all`, in place of the config's
  seed: 0
  gpu_id: -1
  version: "0.4.0"
  # The budget of the workflow `paper`. docs/paper/paper.md gives the full size.
  paper_steps: 4500
  paper_width: 64
  paper_seeds: 3
  # -P keeps the checkout off the import path, so that the installed plugin is what runs.
  kit: "python -P -m spacy_mcws.training"
  run: "--seed ${vars.seed} --gpu-id ${vars.gpu_id}"
  yours: "--data '${vars.data}' --bert '${vars.bert}' --seed ${vars.seed} --gpu-id ${vars.gpu_id}"

workflows:
  all: [configure, corpus, train, converter, package] # the quick run, on gold alone
  distill: [pku-configure, pku-corpus, pku-teacher, pku-label, pku-student, converter, pku-package]
  open: [open-configure, open-corpus, open-teacher, open-assistant, open-student, open-tagger-teacher,
    open-tagger-label, open-tagger, open-parser-teacher, open-parser-label, open-parser, open-converter,
    open-package]
  paper: [configure, corpus, converter, experiments] # those of Chen et al. 2017
  lstm-converter: [configure, paper-converter] # the method of Pranav A et al. 2019

# spaCy joins a line of a script that ends in a variable to the next, so only a last line does.
commands:
  - name: configure
    script: ["${vars.kit} configure '${vars.config}' work ${vars.yours} --steps ${vars.steps}"]
    outputs: [work/configs]
    no_skip: true
  - name: fetch
    script: ["${vars.kit} fetch '${vars.config}' '${vars.data}'"]
  - name: corpus
    script: ["${vars.kit} corpus work --exclude '${vars.exclude}'", "${vars.kit} run work pretrain"]
    deps: [work/configs/whole.cfg, assets/sources.yml, assets/written, "${vars.data}"]
    outputs: [work/corpus, work/words, work/embeddings]
  - name: train
    script: ["${vars.kit} run work gold_only"]
    deps: [work/configs/gold_only.cfg, work/corpus, work/words, work/embeddings]
    outputs: [work/training/model-last]
  - name: converter
    script: ["${vars.kit} converter build ${vars.run} '${vars.data}' work/converter",
      "${vars.kit} converter evaluate work/converter '${vars.data}' work/scores/conversion.json"]
    deps: [configs/converter.cfg, assets/tw_everyday.txt, assets/written, assets/regional, "${vars.data}"]
    outputs: [work/converter, work/scores/conversion.json]
  - name: package
    script: ["${vars.kit} release work work/training/model-last work/converter packages ${vars.version}"]

  - name: pku-configure
    script: ["${vars.kit} configure '${vars.config}' work/distill ${vars.yours}"]
    outputs: [work/distill/configs]
    no_skip: true
  - name: pku-corpus
    script: ["${vars.kit} corpus work/distill --exclude '${vars.exclude}'", "${vars.kit} run work/distill pretrain"]
    deps: [work/distill/configs/whole.cfg, assets/sources.yml, assets/written, "${vars.data}"]
    outputs: [work/distill/corpus, work/distill/words, work/distill/embeddings]
  - name: pku-teacher
    script: ["${vars.kit} run work/distill teacher"]
    deps: [work/distill/configs/teacher.cfg, work/distill/corpus]
    outputs: [work/distill/teacher/model-last]
  - name: pku-label
    script: ["${vars.kit} run work/distill label"]
    deps: [work/distill/configs/label.cfg, work/distill/teacher/model-last]
    outputs: [work/distill/teacher-labels]
  - name: pku-student
    script: ["${vars.kit} run work/distill student"]
    deps: [work/distill/configs/student.cfg, work/distill/words, work/distill/embeddings, work/distill/teacher-labels]
    outputs: [work/distill/student/model-last]
  - name: pku-package
    script: ["${vars.kit} release work/distill work/distill/student/model-last work/converter
      work/distill/packages ${vars.version} --name zh_mcws_pku"]

  - name: open-configure
    script: ["${vars.kit} configure configs/open.cfg work/open ${vars.yours}"]
    outputs: [work/open/configs]
    no_skip: true
  - name: open-corpus
    script: ["${vars.kit} corpus work/open --exclude '${vars.exclude}'", "${vars.kit} run work/open pretrain"]
    deps: [work/open/configs/whole.cfg, assets/sources.yml, assets/written, "${vars.data}"]
    outputs: [work/open/corpus, work/open/words, work/open/embeddings]
  - name: open-teacher
    script: ["${vars.kit} run work/open teacher"]
    deps: [work/open/configs/teacher.cfg, work/open/corpus]
    outputs: [work/open/teacher/model-last]
  - name: open-assistant
    script: ["${vars.kit} run work/open label assistant"]
    deps: [work/open/configs/label.cfg, work/open/configs/assistant.cfg, work/open/words, work/open/embeddings,
      work/open/teacher/model-last]
    outputs: [work/open/assistant/model-last]
  - name: open-student
    script: ["${vars.kit} run work/open relabel student jieba idf"]
    deps: [work/open/configs/relabel.cfg, work/open/configs/student.cfg, work/open/configs/jieba.cfg,
      work/open/assistant/model-last]
    outputs: [work/open/jieba, work/open/idf]
  - name: open-tagger-teacher
    script: ["${vars.kit} run work/open tagger_teacher"]
    deps: [work/open/configs/tagger_teacher.cfg, assets/written/sentences, "${vars.data}/entities"]
    outputs: [work/open/tagger-teacher]
  - name: open-tagger-label
    script: ["${vars.kit} run work/open tagger_label"]
    deps: [work/open/configs/tagger_label.cfg, work/open/tagger-teacher, assets/written]
    outputs: [work/open/tagger-labels]
  - name: open-tagger
    script: ["${vars.kit} run work/open tagger"]
    deps: [work/open/configs/tagger.cfg, work/open/tagger-labels, work/open/assistant/model-last]
    outputs: [work/open/tagger]
  - name: open-parser-teacher
    script: ["${vars.kit} run work/open parser_teacher"]
    deps: [work/open/configs/parser_teacher.cfg, assets/written, work/open/assistant/model-last]
    outputs: [work/open/parser-teacher]
  - name: open-parser-label
    script: ["${vars.kit} run work/open parser_label"]
    deps: [work/open/configs/parser_label.cfg, work/open/parser-teacher]
    outputs: [work/open/parser-labels]
  - name: open-parser
    script: ["${vars.kit} run work/open parser"]
    deps: [work/open/configs/parser.cfg, work/open/parser-labels, work/open/tagger]
    outputs: [work/open/parser]
  - name: open-converter
    script: ["${vars.kit} converter build '${vars.data}' work/open/converter --commercial ${vars.run}"]
    deps: [configs/converter.cfg, assets/tw_everyday.txt, assets/written, assets/regional, "${vars.data}"]
    outputs: [work/open/converter]
  - name: open-package
    script: ["${vars.kit} release work/open work/open/jieba work/open/converter work/open/packages
      ${vars.version} --name zh_mcws_open"]

  - name: publish
    script: ["${vars.kit} publish pipelines work/distill/packages work/open/packages"]
  - name: experiments
    script: ["${vars.kit} experiments --targets '${vars.exclude}' --steps ${vars.paper_steps}
      --width ${vars.paper_width} --seeds ${vars.paper_seeds} --gpu-id ${vars.gpu_id} '${vars.data}'
      work/embeddings/embeddings.safetensors work/converter work/paper/results.json",
      "${vars.kit} report work/paper/results.json work/paper/report"]
    deps: ["${vars.data}/corpora", work/embeddings, work/converter]
    outputs: [work/paper/results.json, work/paper/report]
  - name: paper-converter
    script: ["${vars.kit} converter build-paper '${vars.data}' work/converter-paper",
      "${vars.kit} converter train-lstm ${vars.run} '${vars.data}' work/converter-paper",
      "${vars.kit} converter evaluate work/converter-paper '${vars.data}' work/scores/conversion-ngram.json
      --method ngram",
      "${vars.kit} converter evaluate work/converter-paper '${vars.data}' work/scores/conversion-lstm.json
      --method lstm"]
    deps: ["${vars.data}"]
    outputs: [work/converter-paper, work/scores/conversion-ngram.json, work/scores/conversion-lstm.json]
