import { Global, Module } from '@nestjs/common';
import { ContentConversion } from './content-conversion.ts';
import { ContentVault } from './content-vault.ts';
import { Digests } from './digests.ts';
import { KeyRotation } from './key-rotation.ts';
import { KeyStore } from './key.store.ts';
import { NodeKeys } from './node-keys.ts';
import { SealedContent } from './sealed-content.ts';
import { SealedValues } from './sealed-values.ts';
import { Vault } from './vault.ts';

const services = [Vault, ContentVault, Digests];

@Global()
@Module({
  providers: [
    ...services,
    KeyStore,
    SealedValues,
    SealedContent,
    ContentConversion,
    NodeKeys,
    KeyRotation,
  ],
  exports: services,
})
export class KeysModule {}
